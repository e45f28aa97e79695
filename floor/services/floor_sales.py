"""Sales that reach the books after they were made: a runner's, and those on a printed sheet."""

from collections import Counter
from collections.abc import Iterable, Mapping

from hall.models import Staff
from hall.roles import MANAGER, SECOND_PERSONS
from hall.runner import command, note
from hall.services.approvals import require_approval
from sales.models import FloorLine, FloorReport, Sale, SaleLine
from sales.services.drawers import drawer_that_took_it, staff_meant
from sales.services.floor_sales import record_floor_sales
from sales.services.sell import sell
from sessions.models import BingoSession
from sessions.selectors.sessions import get_session
from verification.services.late_sales import make_whole


@command("floor_sales.reported")
def report_floor_sales(
    *,
    actor: Staff,
    approver: Staff | None = None,
    session_id: int,
    items: Mapping[str, int],
    staff_id: int | None = None,
) -> FloorReport:
    """`items` is what was sold since the last report. Nothing is a report too."""
    session, seller = get_session(session_id), staff_meant(actor, staff_id)
    if session.status == BingoSession.Status.CLOSED and not actor.holds(MANAGER):
        require_approval(
            actor=actor, approver=approver, roles=SECOND_PERSONS, of="A sale in a closed session"
        )
    report = record_floor_sales(actor=actor, seller=seller, session=session, items=items)
    _make_whole(session, report.lines.filter(late=True))
    return report


@command("sheet_sale.entered")
def enter_sheet_sale(
    *,
    actor: Staff,
    approver: Staff | None = None,
    session_id: int,
    items: Mapping[str, int],
    staff_id: int | None = None,
    card_cents: int = 0,
    card_reference: str = "",
) -> Sale:
    """One line of a fallback sheet. It gets a receipt, so that it can be refunded like another."""
    session, seller = get_session(session_id), staff_meant(actor, staff_id)
    if not actor.holds(MANAGER):
        require_approval(actor=actor, approver=approver, roles=[MANAGER], of="A late entry")
    items = {code: quantity for code, quantity in items.items() if quantity}
    regular_books = session.offers.filter(code__in=items, kind="regular_book")
    with drawer_that_took_it(staff=seller, session=session):
        sale = sell(
            actor=seller,
            session_id=session_id,
            total_cents=None,
            items=items,
            card_cents=card_cents,
            card_reference=card_reference,
            book_seen=not regular_books.exists(),
            late=True,
        )
    note(seller=seller.username)
    _make_whole(session, sale.lines.all())
    return sale


def _make_whole(session: BingoSession, lines: Iterable[FloorLine | SaleLine]) -> None:
    late: Counter[str] = Counter()
    for line in lines:
        late[line.product] += line.amount_cents
    if late:
        note(late_cents=late)
        make_whole(session=session, late_sales=late)
