"""This module words the correction that the room is being told about."""

from collections.abc import Iterator, Sequence

from django.db.models import QuerySet

from core.prepared import prepared
from floor.live.shapes import LiveCorrection
from games.models import CallEntry
from games.rules.corrections import records_around_correction, to_daub_and_undaub
from games.rules.record import Record, describe, label
from games.selectors.play import log_of
from progressives.models import PotPlay
from verification.claims.selectors.game_in_play import GameInPlay

CORRECTION_STAYS_FOR_BALLS = 2


@prepared
def _last_logged(game_id: int) -> QuerySet[CallEntry]:
    return CallEntry.objects.filter(game_id=game_id).order_by("-id")[:CORRECTION_STAYS_FOR_BALLS]


def live_correction(in_play: GameInPlay) -> LiveCorrection | None:
    """Return the game's last correction, unless two balls have been called since."""
    game = in_play.game
    line = next((each for each in _last_logged(game.id) if each.action != "call"), None)
    if line is None:
        return None
    records = records_around_correction(log_of(game), game.calling)
    daub, undaub = to_daub_and_undaub(records, game.record)
    advice = [
        f"{verb} {', '.join(map(str, numbers))}."
        for verb, numbers in (("Undaub", undaub), ("Daub", daub))
        if numbers
    ]
    return LiveCorrection(
        id=line.id,
        at=line.at,
        text=describe(line.entry),
        daub=daub,
        undaub=undaub,
        advice=" ".join([*(advice or ["No daub changes."]), *_lucky_news(in_play, records)]),
    )


def _lucky_number(play: PotPlay, record: Record) -> int | None:
    place = play.plan.winning.lucky_call(play.indicator, record.calls)
    return record.calls[place - 1] if place else None


def _lucky_news(in_play: GameInPlay, records: Sequence[Record]) -> Iterator[str]:
    """Name each lucky number that differs between the records, as it stands now."""
    for play in in_play.lucky_pots:
        if len({_lucky_number(play, record) for record in records}) == 1:
            continue
        if number := _lucky_number(play, in_play.game.record):
            yield f"The {play.plan.name} number is now {label(number)}."
        else:
            yield f"There is no {play.plan.name} number yet."
