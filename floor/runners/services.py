"""These commands book sales after they were made: a runner's, and those on a printed sheet."""

from collections.abc import Iterable, Mapping

from core.commands import command, note
from core.money import dollars
from floor.runners.selectors import report_open_to
from floor.voids.services import cents_by_product
from hall.staff.models import Staff
from hall.staff.roles import MANAGER, SECOND_PERSONS
from hall.staff.services.approvals import require_approval, require_role
from sales.cash.services.drawers import drawer_that_took_it, staff_meant
from sales.till.models.floor_sales import FloorLine, FloorReport
from sales.till.models.sales import Sale, SaleLine
from sales.till.services.basket import ByPrice
from sales.till.services.floor_sales import floor_lines, record_floor_sales, record_report_void
from sales.till.services.sell import sell
from sessions.models import BingoSession
from sessions.selectors.sessions import get_session
from verification.prizes.services.late_sales import make_whole
from verification.prizes.services.voided_sales import lower_to_true_sales


@command("floor_sales.reported")
def report_floor_sales(
    *,
    actor: Staff,
    approver: Staff | None = None,
    session_id: int,
    items: Mapping[str, int],
    later_items: Mapping[str, int] | None = None,
    trade_ins: Mapping[str, int] | None = None,
    earlier_items: ByPrice | None = None,
    staff_id: int | None = None,
) -> FloorReport:
    """Book what was sold since the last report. A report of no sales still counts as one."""
    session, seller = get_session(session_id), staff_meant(actor, staff_id)
    if session.status == BingoSession.Status.CLOSED and not actor.holds(MANAGER):
        require_approval(
            actor=actor, approver=approver, roles=SECOND_PERSONS, of="A sale in a closed session"
        )
    lines = floor_lines(
        session, items, later_items=later_items, trade_ins=trade_ins, earlier_items=earlier_items
    )
    report = record_floor_sales(actor=actor, seller=seller, session=session, lines=lines)
    _make_whole(session, report.lines.filter(late=True))
    return report


@command("floor_sales.voided")
def void_floor_report(*, actor: Staff, report_id: int, reason: str) -> FloorReport:
    report = report_open_to(actor, report_id)
    lost = cents_by_product(report.lines.all())
    record_report_void(actor=actor, report=report, reason=reason, lost_cents=lost)
    lower_to_true_sales(session=report.session, voided=lost)
    return report


@command("floor_sales.replaced")
def replace_floor_report(
    *,
    actor: Staff,
    approver: Staff | None = None,
    report_id: int,
    items: Mapping[str, int],
    reason: str,
    later_items: Mapping[str, int] | None = None,
    trade_ins: Mapping[str, int] | None = None,
    earlier_items: ByPrice | None = None,
) -> FloorReport:
    """Void a report and enter the right figures, so that no prize ever counts both."""
    wrong = report_open_to(actor, report_id)
    session, was = wrong.session, list(wrong.lines.all())
    lines = floor_lines(
        session, items, later_items=later_items, trade_ins=trade_ins, earlier_items=earlier_items
    )
    # What was sold keeps its price, even if the session's has been changed since.
    prices = {(line.product, line.sold_as): line.unit_cents for line in reversed(was)}
    for line in lines if earlier_items is None else []:
        line.unit_cents = prices.get((line.product, line.sold_as), line.unit_cents)
    less = cents_by_product(was) - cents_by_product(lines)
    record_report_void(actor=actor, report=wrong, reason=reason, lost_cents=less)
    right = record_floor_sales(
        actor=actor, seller=wrong.seller, session=session, lines=lines, replacing=wrong
    )
    _make_whole(session, right.lines.filter(late=True))
    lower_to_true_sales(session=session, voided=less)
    # A lower figure lowers the cash that the runner answers for, so they cannot do it alone.
    if less or session.status == BingoSession.Status.CLOSED:
        what = f"Changing sales of {dollars(wrong.total_cents)} to {dollars(right.total_cents)}"
        require_role(actor=actor, approver=approver, roles=[MANAGER], of=what)
    note(replaces=wrong.id)
    return right


@command("sheet_sale.entered")
def enter_sheet_sale(
    *,
    actor: Staff,
    approver: Staff | None = None,
    session_id: int,
    items: Mapping[str, int],
    later_items: Mapping[str, int] | None = None,
    trade_ins: Mapping[str, int] | None = None,
    earlier_items: ByPrice | None = None,
    staff_id: int | None = None,
    card_cents: int = 0,
    card_reference: str = "",
) -> Sale:
    """Enter one line of a fallback sheet. It gets a receipt, so that it can be refunded."""
    session, seller = get_session(session_id), staff_meant(actor, staff_id)
    if not actor.holds(MANAGER):
        require_approval(actor=actor, approver=approver, roles=[MANAGER], of="A late entry")
    items = {code: quantity for code, quantity in items.items() if quantity}
    earlier = [code for code, counts in (earlier_items or {}).items() if any(counts.values())]
    regular_books = session.offers.filter(code__in=[*items, *earlier], kind="regular_book")
    with drawer_that_took_it(staff=seller, session=session):
        sale = sell(
            actor=seller,
            session_id=session_id,
            total_cents=None,
            items=items,
            later_items=later_items,
            trade_ins=trade_ins,
            earlier_items=earlier_items,
            card_cents=card_cents,
            card_reference=card_reference,
            book_seen=not regular_books.exists(),
            late=True,
        )
    note(seller=seller.username)
    _make_whole(session, sale.lines.all())
    return sale


def _make_whole(session: BingoSession, lines: Iterable[FloorLine | SaleLine]) -> None:
    if late := cents_by_product(lines):
        note(late_cents=late)
        make_whole(session=session, late_sales=late)
