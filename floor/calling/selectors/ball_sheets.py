"""This selector reads what a Ball Verification Sheet shows."""

from itertools import groupby
from typing import NamedTuple

from floor.calling.models import BallSheet
from games.models import CallEntry
from games.rules.record import describe


class GameOnSheet(NamedTuple):
    name: str
    balls: list[int]
    corrections: list[str]


def games_on(sheet: BallSheet) -> list[GameOnSheet]:
    """Return each game's balls in the order entered, and any corrections made meanwhile."""
    log = CallEntry.objects.filter(game__session=sheet.session_id, id__gt=sheet.after_entry)
    if sheet.last_entry is not None:
        log = log.filter(id__lte=sheet.last_entry)
    games = []
    for game, run in groupby(log.select_related("game"), lambda line: line.game):
        lines = list(run)
        balls = [line.ball for line in lines if line.action == CallEntry.Action.CALL]
        fixes = [describe(line.entry) for line in lines if line.action != CallEntry.Action.CALL]
        games.append(GameOnSheet(game.name, balls, fixes))
    return games
