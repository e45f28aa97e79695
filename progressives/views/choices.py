"""The pot's form offers each choice as a value, a name and a meaning."""

from collections.abc import Iterable

from progressives.rules.mechanisms.after_win import AFTER_WINS
from progressives.rules.mechanisms.base import Mechanism
from progressives.rules.mechanisms.caps import CAPS
from progressives.rules.mechanisms.counts import COUNTS
from progressives.rules.mechanisms.growth import GROWTHS
from progressives.rules.mechanisms.winning import WAYS_OF_WINNING

Choice = tuple[str, str, str]


def _of(family: Iterable[type[Mechanism]]) -> list[Choice]:
    return [(kind.key, kind.title, kind.meaning) for kind in family]


def choices() -> dict[str, list[Choice]]:
    return {
        "won_by": _of(WAYS_OF_WINNING),
        "count_moves": _of(COUNTS),
        "growth": _of(GROWTHS),
        "at_cap": _of(CAPS),
        "after_win": _of(AFTER_WINS),
        "lucky_call": [
            ("after_indicator", "The call after the indicator", "So it differs from game to game."),
            ("indicator", "The indicator itself", "The same number all session."),
        ],
        "must_go_pays": [
            ("whole", "The whole pot", "Even what is over the cap."),
            ("cap", "Only the cap", "What is over it starts the next pot."),
        ],
        "must_go_without_ticket": [
            ("play_on", "Play on", "Ticket holders play on for the pot alone."),
            ("carry_over", "Carry it over", "It must go in the next session instead."),
        ],
    }
