"""These routes list a session's side prizes, enter one, and take one back."""

from core.database.reading import consistent_read
from core.shapes import Approvable, Reason
from core.web import api
from core.web.api import ApiRequest
from floor.calling.services import side_prizes
from hall.staff.roles import CALLER, MANAGER, PAYMASTER, STAFF
from sessions.selectors.sessions import get_session
from verification.side_prizes.selectors import SidePrizes, award_state
from verification.side_prizes.shapes import SideAwardState, SidePrizeEntry, SidePrizesState


class SidePrizeTakenBack(Approvable):
    reason: Reason


@api.get("sessions/<int:session_id>/side-prizes/", *STAFF)
def list_side_prizes(request: ApiRequest, session_id: int) -> SidePrizesState:
    """A session's King or Queen, the side prizes that wait for the caller, and those given."""
    with consistent_read():
        return SidePrizes(get_session(session_id)).state()


@api.post("sessions/<int:session_id>/side-prizes/", CALLER, MANAGER, status=201)
def give_side_prize(request: ApiRequest, body: SidePrizeEntry, session_id: int) -> SideAwardState:
    """Enter the good neighbours or a second chance, or draw the Player of the Event."""
    return award_state(
        side_prizes.give_side_prize(actor=request.actor, session_id=session_id, entry=body)
    )


@api.post("side-prizes/<int:award_id>/take-back/", CALLER, PAYMASTER, MANAGER)
def take_back_side_prize(
    request: ApiRequest, body: SidePrizeTakenBack, award_id: int
) -> SideAwardState:
    """Cancel an unpaid side prize that was entered wrongly or went unclaimed. It is due again."""
    award = side_prizes.take_back_side_prize(
        actor=request.actor, approver=request.approver, award_id=award_id, reason=body.reason
    )
    return award_state(award)
