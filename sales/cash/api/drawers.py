"""These routes move and count the cash in the drawers and the safe."""

from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import MANAGER, OVERSEERS
from sales.cash.selectors.drawers import (
    HOLDERS,
    dates_of,
    drawer_states,
    drawers_in,
    over_short_by_person,
    own_drawers,
    the_safe,
)
from sales.cash.services import drawers, safe
from sales.cash.shapes import (
    CashMoved,
    Counted,
    DrawerState,
    NewCashMove,
    NewCount,
    NewDeposit,
    NewDrawerCount,
    NewWithdrawal,
    OverShort,
    Period,
    Safe,
)
from sessions.selectors.sessions import get_session


@api.get("drawers/mine/", *HOLDERS)
def list_my_drawers(request: ApiRequest) -> list[DrawerState]:
    """Your own drawers. What one should hold is kept back until you have counted it."""
    return drawer_states(own_drawers(request.actor), request.actor)


@api.get("sessions/<int:session_id>/drawers/", *OVERSEERS)
def list_drawers(request: ApiRequest, session_id: int) -> list[DrawerState]:
    """A session's drawers: expected, counted, and over or short."""
    return drawer_states(drawers_in(get_session(session_id)), request.actor)


@api.post("sessions/<int:session_id>/cash-moves/", *HOLDERS, status=201)
def move_cash(request: ApiRequest, body: NewCashMove, session_id: int) -> CashMoved:
    """Record a float, a drop or a transfer. All but a manager need a second person's PIN."""
    moved = drawers.move_cash(
        actor=request.actor,
        approver=request.approver,
        session_id=session_id,
        **body.model_dump(exclude={"approval"}),
    )
    return CashMoved.model_validate(moved)


@api.post("drawers/<int:drawer_id>/counts/", *HOLDERS, status=201)
def count_drawer(request: ApiRequest, body: NewDrawerCount, drawer_id: int) -> Counted:
    """Count a drawer and hand its cash in.

    A second person's PIN is needed to recount your own, or to count it if you can read the books.
    """
    count = drawers.count_drawer(
        actor=request.actor,
        approver=request.approver,
        drawer_id=drawer_id,
        pieces=body.pieces,
        remark=body.remark,
        us_cents=body.us_cents,
    )
    return Counted.model_validate(count)


@api.get("over-short/", *OVERSEERS)
def list_over_short(request: ApiRequest, query: Period) -> list[OverShort]:
    """Cash over or short, by person."""
    return over_short_by_person(*dates_of(query))


@api.get("safe/", *OVERSEERS)
def get_safe(request: ApiRequest) -> Safe:
    """What the safe should hold, and its last count."""
    return the_safe()


@api.post("safe/counts/", MANAGER, status=201)
def count_safe(request: ApiRequest, body: NewCount) -> Counted:
    """Count the safe. The first count sets its opening balance."""
    count = safe.count_safe(actor=request.actor, pieces=body.pieces, remark=body.remark)
    return Counted.model_validate(count)


@api.post("safe/deposits/", MANAGER, status=201)
def make_deposit(request: ApiRequest, body: NewDeposit) -> CashMoved:
    """Send cash from the safe to the bank."""
    return CashMoved.model_validate(safe.deposit(actor=request.actor, **dict(body)))


@api.post("safe/withdrawals/", MANAGER, status=201)
def make_withdrawal(request: ApiRequest, body: NewWithdrawal) -> CashMoved:
    """Bring cash from the bank into the safe."""
    return CashMoved.model_validate(safe.withdraw(actor=request.actor, **dict(body)))
