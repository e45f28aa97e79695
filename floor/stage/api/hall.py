"""These routes give the public snapshot, pause the hall and post a message to the room."""

from typing import Annotated

from pydantic import Field

from core.shapes import Input
from core.web import api
from core.web.access import ANYONE
from core.web.api import ApiRequest
from floor.live.selectors.snapshot import build_snapshot
from floor.live.snapshot_shape import Snapshot
from floor.stage import services
from hall.staff.roles import CALLER, MANAGER


class Pause(Input):
    reason: Annotated[str, Field(min_length=1, max_length=200, description="The room sees it.")]


class Message(Input):
    text: Annotated[str, Field(max_length=200)] | None = Field(description="Null takes it down.")


@api.get("snapshot/", ANYONE)
def get_snapshot(request: ApiRequest) -> Snapshot:
    """The hall's public state: the same that /ws/hall/ sends."""
    return build_snapshot()


@api.post("pause/", CALLER, MANAGER)
def pause_hall(request: ApiRequest, body: Pause) -> None:
    """Pause the whole hall."""
    services.pause_hall(actor=request.actor, reason=body.reason)


@api.delete("pause/", CALLER, MANAGER)
def resume_hall(request: ApiRequest) -> None:
    """End the pause."""
    services.resume_hall(actor=request.actor)


@api.put("message/", CALLER, MANAGER)
def post_message(request: ApiRequest, body: Message) -> None:
    """Put a message on the monitors."""
    services.post_message(actor=request.actor, text=body.text or "")
