"""These selectors read the refunds that have been made, and quote one that has not."""

from collections.abc import Sequence

from django.db.models import QuerySet

from core import clock
from core.errors import find
from hall.backups import numbering
from hall.staff.models import Staff
from refunds.models import Refund, RefundLine
from refunds.selectors.moments import moments_since
from refunds.selectors.paper import Holding
from refunds.selectors.valuation import Valuation, value
from refunds.shapes import HandedBack, Moment, RefundQuery, RefundQuote, Returnable
from sales.till.models.sales import Sale
from sales.till.selectors.receipts import receipt_number
from sales.till.ticket_counter import raffle_lines


def _refunds() -> QuerySet[Refund]:
    refunds = Refund.objects.select_related("session", "made_by", "approved_by")
    return refunds.prefetch_related("lines__sale")


def get_refund(number: int) -> Refund:
    numbering.refuse_if_skipped(numbering.REFUND_SLIPS, number)
    return find(_refunds(), f"refund {number}", number=number)


def find_refunds(query: RefundQuery) -> QuerySet[Refund]:
    refunds = _refunds().order_by("-number")
    if query.session_id:
        refunds = refunds.filter(session_id=query.session_id)
    if query.receipt:
        lines = RefundLine.objects.filter(sale__number=receipt_number(query.receipt))
        refunds = refunds.filter(id__in=lines.values("refund"))
    return refunds


def quote(handed: HandedBack, refunder: Staff) -> RefundQuote:
    valued = value(handed, refunder)
    by_paper: dict[tuple[str, str], list[Holding]] = {}
    for holding in sorted(valued.holdings, key=lambda each: not each.quantity):
        by_paper.setdefault((holding.product, holding.shelf), []).append(holding)
    still_playing = valued.session.is_open and valued.basis != "now"
    now = [Moment(at=clock.now(), label="They are still here")] if still_playing else []
    tickets = (each for sale in valued.sales for each in raffle_lines(sale, list(sale.lines.all())))
    return RefundQuote(
        **dict(valued.payment),
        receipts=[sale.number for sale in valued.sales],
        players=_count_players(valued.sales),
        session_id=valued.session.id,
        session_name=str(valued.session),
        session_is_open=valued.session.is_open,
        abandoned_for=valued.session.end_reason if valued.session.abandoned else "",
        valued_at=valued.moment,
        valued_as=valued.basis,
        moments=moments_since(valued.sales) + now,
        last_day=valued.last_day,
        overdue=valued.overdue,
        paper=[_returnable(valued, holdings) for holdings in by_paper.values()],
        raffles=[each for each in tickets if not each.refunded],
        cash_from="drawer" if valued.drawer else "safe",
    )


def _count_players(sales: Sequence[Sale]) -> int:
    """Count the groups of receipts that an earlier receipt or an account ties together."""
    groups: list[set[tuple[str, int]]] = []
    for sale in sales:
        ties = {("sale", sale.id), ("sale", sale.book_sale_id or sale.id)}
        ties.add(("sale", sale.first_sale_id or sale.id))
        if sale.player_id:
            ties.add(("account", sale.player_id))
        joined = ties.union(*(group for group in groups if group & ties))
        groups = [*(group for group in groups if not group & ties), joined]
    return len(groups)


def _returnable(valued: Valuation, holdings: list[Holding]) -> Returnable:
    first = holdings[0]
    played = valued.pages[first.product]
    return Returnable(
        product=first.product,
        name=first.name,
        is_ticket=played.is_ticket,
        from_floor=first.from_floor,
        trade_in_fee=first.trade_in_fee,
        held=sum(each.quantity for each in holdings),
        pages=played.pages,
        price_cents=first.price_cents,
        unit_cents=played.worth(first.price_cents),
        amount_cents=sum(
            line.paid_cents
            for line in valued.lines
            if (line.product, line.from_floor) == (first.product, first.from_floor)
            if line.trade_in_fee == first.trade_in_fee
        ),
    )
