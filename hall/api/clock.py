from hall.roles import MANAGER, STAFF
from hall.selectors.clock import clock_state
from hall.services.clock import confirm_time
from hall.shapes.clock import ClockState, RightTime
from hall.web import api
from hall.web.api import ApiRequest


@api.get("clock/", *STAFF)
def read_clock(request: ApiRequest) -> ClockState:
    """The hall's time, and whether the server's clock is in doubt."""
    return clock_state()


@api.post("clock/", MANAGER, once=False)
def confirm_clock(request: ApiRequest, body: RightTime) -> ClockState:
    """Confirm the server's clock, or give the right date and time."""
    confirm_time(actor=request.actor, local_time=body.local_time)
    return clock_state()
