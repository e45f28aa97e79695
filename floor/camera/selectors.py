"""These selectors find the stills of a game's calls."""

from collections.abc import Sequence

from django.urls import reverse

from core.errors import NotFound, find
from floor.camera import stills
from floor.camera.rules import calls_behind
from floor.camera.shapes import Still
from games.models import CallEntry


def _still_of(line: CallEntry) -> Still | None:
    if line.action != CallEntry.Action.CALL:
        return None
    if not stills.is_kept(stills.file_of(line.game_id, line.ball, line.at)):
        return None
    url = reverse("api:get_still", args=[line.id])
    return Still(call_id=line.id, ball=line.ball, at=line.at, url=url)


def stills_in(log: Sequence[CallEntry]) -> list[Still]:
    return [still for line in log if (still := _still_of(line))]


def stills_by_line(log: Sequence[CallEntry]) -> dict[int, Still]:
    """Return each line's still by its id. A correction has that of the call which it corrects."""
    places = calls_behind(line.entry for line in log)
    return {
        line.id: still
        for line, place in zip(log, places, strict=True)
        if place is not None and (still := _still_of(log[place]))
    }


def jpeg_of(call_id: int) -> bytes:
    line = find(CallEntry.objects.filter(action=CallEntry.Action.CALL), "such call", id=call_id)
    try:
        return stills.file_of(line.game_id, line.ball, line.at).read_bytes()
    except FileNotFoundError as error:
        raise NotFound("not_found", "There is no still of that call.") from error
