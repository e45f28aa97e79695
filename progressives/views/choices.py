"""The pot's form offers each choice as a value, a name and a meaning.

The mechanisms' classes say which fields go with each choice.
"""

import calendar
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from progressives.rules.mechanisms.after_win import AFTER_WINS
from progressives.rules.mechanisms.base import Mechanism
from progressives.rules.mechanisms.caps import CAPS
from progressives.rules.mechanisms.counts import COUNTS
from progressives.rules.mechanisms.going import GOINGS
from progressives.rules.mechanisms.growth import GROWTHS
from progressives.rules.mechanisms.winning import WAYS_OF_WINNING
from progressives.rules.play_offs import WEEKS

FAMILIES: Mapping[str, Iterable[type[Mechanism]]] = {
    "won_by": WAYS_OF_WINNING,
    "count_moves": COUNTS,
    "growth": GROWTHS,
    "at_cap": CAPS,
    "must_go": GOINGS,
    "after_win": AFTER_WINS,
}


def shown_when() -> dict[str, str]:
    """Return each field's `data-when`. A template reads `places.parts` as `places_parts`."""
    when: dict[str, str] = {}
    for name, family in FAMILIES.items():
        users = defaultdict(list)
        for kind in family:
            for setting in kind.settings:
                users[setting.replace(".", "_")].append(kind.key)
        when |= {setting: f"{name}={','.join(keys)}" for setting, keys in users.items()}
    return when


def choices() -> dict[str, list[Any]]:
    return {
        **{
            name: [(kind.key, kind.title, kind.meaning) for kind in family if not kind.of_side_game]
            for name, family in FAMILIES.items()
        },
        "weekdays": list(enumerate(calendar.day_name)),
        "weeks": [(week, week.title()) for week in WEEKS],
        "play_off_on": [
            ("date", "One date"),
            ("weekday", "A monthly weekday"),
            ("day_of_month", "A monthly date"),
        ],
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


def choices_for_a_game() -> dict[str, list[Any]]:
    """Return the choices for a pot that is made with its bingo game, and grows with bingo."""
    every = choices()
    of_bingo = {kind.key for kind in GROWTHS if kind.game == "bingo"}
    return every | {"growth": [choice for choice in every["growth"] if choice[0] in of_bingo]}
