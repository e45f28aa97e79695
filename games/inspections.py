"""These checks of perms and call logs are run by `bingohall audit`."""

from collections.abc import Iterator
from itertools import groupby

from core.inspection import inspection
from games.models import CallEntry, Game
from games.rules.record import Entry, replay
from games.selectors.paper import perm_faults

inspection(perm_faults)


@inspection
def records_match_their_call_logs() -> Iterator[str]:
    lines = CallEntry.objects.order_by("game_id", "id").values_list(
        "game_id", "action", "ball", "other"
    )
    drawn = dict(Game.objects.filter(turn__gt=0).values_list("id", "drawn"))
    # A linked game that is reopened plays the end of its log again.
    turns = dict(Game.objects.exclude(link="").filter(ended_at=None).values_list("id", "turn"))
    for game_id, log in groupby(lines.iterator(), lambda line: line[0]):
        try:
            replayed = replay((Entry(*line[1:]) for line in log), turns.get(game_id))
            agrees = replayed == drawn.pop(game_id, None)
        except ValueError:  # A correction names a ball that the log does not hold.
            agrees = False
        if not agrees:
            yield f"The record of game {game_id} does not agree with its call log."
    for game_id in drawn:
        yield f"The call log of game {game_id} is missing."
