"""These routes read the hall's time, and confirm or correct it."""

from core.web import api
from core.web.api import ApiRequest
from hall.dating.selectors import clock_state
from hall.dating.services import confirm_time
from hall.dating.shapes import ClockState, RightTime
from hall.staff.roles import MANAGER, STAFF


@api.get("clock/", *STAFF)
def read_clock(request: ApiRequest) -> ClockState:
    """The hall's time, and whether the server's clock is in doubt."""
    return clock_state()


@api.post("clock/", MANAGER, once=False)
def confirm_clock(request: ApiRequest, body: RightTime) -> ClockState:
    """Confirm the server's clock, or give the right date and time."""
    confirm_time(actor=request.actor, local_time=body.local_time)
    return clock_state()
