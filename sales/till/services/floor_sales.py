"""These services put a runner's sales in the books.

When sales are reported late, the `floor` app tops up the prizes that they feed.
"""

from collections import Counter
from collections.abc import Mapping
from contextlib import nullcontext

from core import clock
from core.commands import note
from core.errors import BadInput, Refusal
from core.money import dollars
from core.questions import ask
from games.selectors.play import progress_by_product
from hall import likely
from hall.staff.models import Staff
from ledger import accounts
from ledger.selectors import net_sales
from ledger.services import Move, post, reverse
from sales.cash.services.drawers import drawer_that_took_it, settle
from sales.till.models.floor_sales import FloorLine, FloorReport
from sales.till.rules.pricing import Priced
from sales.till.selectors.floor_sales import games_started, paper_left_with
from sales.till.services.basket import ByPrice, at_earlier_prices, at_lower_prices, not_sold
from sessions.models import BingoSession
from sessions.selectors.sessions import booking_for


def record_floor_sales(
    *,
    actor: Staff,
    seller: Staff,
    session: BingoSession,
    lines: list[FloorLine],
    replacing: FloorReport | None = None,
) -> FloorReport:
    """Record what a runner has sold.

    Call this inside a command. A replacement keeps the old report's drawer, and counts as the
    report for the same game.
    """
    _require_paper(seller, session, lines)
    with (
        nullcontext(replacing.drawer)
        if replacing
        else drawer_that_took_it(staff=seller, session=session)
    ) as drawer:
        report = FloorReport.objects.create(
            session=session,
            seller=seller,
            drawer=drawer,
            at=clock.now(),
            entered_by=actor,
            games_started=replacing.games_started if replacing else games_started(session.id),
            total_cents=sum(line.amount_cents for line in lines),
        )
        for line in lines:
            line.report = report
        FloorLine.objects.bulk_create(lines)
        moves = [
            Move(debit=drawer.account, credit=accounts.sales(line.product), cents=line.amount_cents)
            for line in lines
        ]
        post(kind="floor_sale", ref=report.ref, booking=booking_for(session), moves=moves)
    if replacing and drawer.closed_at:
        settle(drawer)
    items = _quantities(lines)
    note(report=report.id, seller=seller.username, items=items, total_cents=report.total_cents)
    return report


def floor_lines(
    session: BingoSession,
    items: Mapping[str, int],
    *,
    later_items: Mapping[str, int] | None = None,
    trade_ins: Mapping[str, int] | None = None,
    earlier_items: ByPrice | None = None,
) -> list[FloorLine]:
    """Return a report's unsaved lines. The runner says how many went at each price."""
    offers = {offer.code: offer for offer in session.offers.all()}
    progress = progress_by_product(session.id)
    others = at_lower_prices(session, offers, later_items=later_items, trade_ins=trade_ins)
    others += at_earlier_prices(session, offers, earlier_items)
    usual = {code: count for code, count in items.items() if count}
    for code in [*usual, *(each.product for each in others)]:
        if code in offers and offers[code].is_goods:
            raise Refusal("not_sold", f"{offers[code].name} is sold only at the till.")
        if code not in offers or code not in progress:
            raise not_sold(session, code)
    priced = [Priced(code, n, offers[code].price_cents) for code, n in usual.items()] + others
    return [
        FloorLine(
            product=code,
            name=offer.name,
            kind=offer.kind,
            quantity=each.quantity,
            unit_cents=each.unit_cents,
            sold_as=each.sold_as,
            late=not (session.is_open and progress[code].on_sale),
        )
        for code, offer in offers.items()
        for each in priced
        if each.product == code
    ]


def _quantities(lines: list[FloorLine]) -> Counter[str]:
    quantities: Counter[str] = Counter()
    for line in lines:
        quantities[line.product] += line.quantity
    return quantities


def _require_paper(seller: Staff, session: BingoSession, lines: list[FloorLine]) -> None:
    """Refuse a report of more paper than the runner has, because a typo would raise a prize."""
    left = paper_left_with(seller, session.id)
    quantities = _quantities(lines)
    for line in lines:
        if line.product in left and quantities[line.product] > left[line.product]:
            raise BadInput.at(
                f"items.{line.product}",
                f"{seller} has {max(left[line.product], 0)} of {line.name} left to report. "
                "Check the figure, or have the extra paper issued first.",
            )
    _question_unissued(seller, session, [line for line in lines if line.product not in left], left)


def _question_unissued(
    seller: Staff, session: BingoSession, lines: list[FloorLine], left: Mapping[str, int]
) -> None:
    """Question sales of paper that was never issued to this runner.

    A hall need not record its paper. Where it does not, only a large figure is questioned.
    """
    recorded = set(session.paper_moves.values_list("lot__product", flat=True))
    doubtful = [
        line
        for line in lines
        if left or line.product in recorded or line.quantity > likely.MOST_REPORTED_WITHOUT_PAPER
    ]
    if doubtful:
        ask(
            f"None of this was issued to {seller}. Was it really sold? Prizes and pots rise by it.",
            lines=[
                f"{line.quantity:,} × {line.label}: {dollars(line.amount_cents)}"
                for line in doubtful
            ],
            yes="Yes, it was sold",
        )


def record_report_void(
    *, actor: Staff | None, report: FloorReport, reason: str, lost_cents: Mapping[str, int]
) -> None:
    """Void a runner's report.

    Call this inside a command. `lost_cents` is what each product's sales fall by, once any
    replacement is counted.
    """
    if report.voided_at:
        raise Refusal("already_void", "That report has already been voided.")
    standing = net_sales(report.session_id)
    for line in report.lines.all():
        if lost_cents.get(line.product, 0) > standing[line.product]:
            raise Refusal(
                "refunded_since",
                f"Some of that {line.name} has been refunded, so the report stands.",
            )
    report.voided_at, report.voided_by, report.void_reason = clock.now(), actor, reason
    report.save()
    reverse(kind="floor_void", ref=report.ref, booking=booking_for(report.session))
    if report.drawer.closed_at:
        settle(report.drawer)
    note(report=report.id, reason=reason)
