"""These routes serve the caller's console, and say which screens have dropped off."""

from typing import Annotated

from pydantic import Field

from core.shapes import Input
from core.web import api
from core.web.api import ApiRequest
from floor.console.selectors import console, dropped
from floor.console.shapes import Console, LateTicket, LinedUp, Screens
from floor.live import process
from hall.staff.roles import CALLER, MANAGER, PAYMASTER
from sessions.selectors.sessions import get_session


class ScreenName(Input):
    name: Annotated[str, Field(min_length=1, max_length=100)]


@api.get("console/", CALLER, MANAGER)
def get_console(request: ApiRequest, query: LinedUp) -> Console:
    """Where play stands, what the caller does next, and the words to say."""
    return console.build_console(**dict(query))


@api.get("sessions/<int:session_id>/late-tickets/", CALLER, PAYMASTER, MANAGER)
def list_late_tickets(request: ApiRequest, session_id: int) -> list[LateTicket]:
    """Winners of closed parts who could still take a lucky-number pot with a ticket."""
    return console.late_tickets(get_session(session_id))


@api.get("console/screens/", CALLER, MANAGER)
def get_console_screens(request: ApiRequest) -> Screens:
    """The named monitors that follow the hall, and those that have dropped off."""
    return dropped.monitors()


@api.get("console/devices/", CALLER, MANAGER)
def list_console_devices(request: ApiRequest) -> Screens:
    """The players' devices that follow the hall, and those that dropped off with faces to play."""
    return dropped.devices()


@api.delete("console/screens/", CALLER, MANAGER, once=False)
def forget_console_screen(request: ApiRequest, body: ScreenName) -> None:
    """Stop reporting a monitor that was switched off on purpose."""
    process.forget_screen(body.name)
