"""This module values a player's paper and works out how to pay it, for a quote or a refund."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from core.errors import Refusal
from core.money import nearest_nickel
from hall.details.selectors.hall import the_hall
from hall.staff.models import Staff
from refunds.models import RefundLine, Repayment
from refunds.rules import Money, last_day_to_collect, repay
from refunds.selectors.moments import Basis, Pages, pages_at, valuing_moment
from refunds.selectors.paper import Holding, holdings_of
from refunds.shapes import HandedBack, Payment
from sales.cash.models.drawers import Drawer
from sales.cash.selectors.drawers import drawer_at_hand
from sales.goods.rules import tax_to_give_back
from sales.till.models.sales import Sale
from sales.till.selectors.receipts import get_sale, receipt_number, standing_sales
from sessions.models import BingoSession


@dataclass(frozen=True)
class Valuation:
    """A valuation holds all that a refund would record. Its lines and repayments are unsaved."""

    session: BingoSession
    sales: list[Sale]
    moment: datetime
    basis: Basis
    pages: dict[str, Pages]
    holdings: list[Holding]
    lines: list[RefundLine]
    repayments: list[Repayment]
    drawer: Drawer | None

    @property
    def last_day(self) -> date:
        return last_day_to_collect(self.session.business_date, self.session.rules.refund_days)

    @property
    def overdue(self) -> bool:
        return the_hall().today() > self.last_day

    @property
    def payment(self) -> Payment:
        """Add up what each tender repays.

        Runners take only cash, so paper from the floor is repaid in cash.
        """
        total = sum(line.paid_cents for line in self.lines)
        floor = nearest_nickel(sum(line.amount_cents for line in self.lines if line.from_floor))
        cash = floor + sum(each.cash_cents for each in self.repayments)
        card = sum(each.card_cents for each in self.repayments)
        balance = sum(each.balance_cents for each in self.repayments)
        return Payment(
            total_cents=total,
            rounding_cents=cash + card + balance - total,
            cash_cents=cash,
            card_cents=card,
            balance_cents=balance,
        )


def sales_shown(receipts: Sequence[str]) -> list[Sale]:
    numbers = list(dict.fromkeys(map(receipt_number, receipts)))
    sales = standing_sales(get_sale(numbers[0]).session_id, numbers)
    return sorted(sales, key=lambda sale: sale.number)


def value(handed: HandedBack, refunder: Staff) -> Valuation:
    sales = sales_shown(handed.receipts)
    session = sales[0].session
    moment, basis = valuing_moment(sales, handed.stopped_at)
    pages = pages_at(session.id, moment)
    holdings = [each for each in holdings_of(sales) if each.product in pages]
    names = dict(session.offers.values_list("code", "name"))
    taken: list[tuple[Holding, RefundLine]] = []
    for shelf in ("items", "floor_items", "floor_trade_ins"):
        for product, quantity in getattr(handed, shelf).items():
            held = [h for h in holdings if (h.product, h.shelf) == (product, shelf)]
            name = held[0].name if held else names.get(product, f"“{product}”")
            _require_held(name, quantity, held, from_floor=shelf != "items")
            taken += _lines(quantity, held, pages)
    drawer = None if handed.from_safe else drawer_at_hand(refunder, session)
    lines, repayments = [line for _, line in taken], _repayments(taken)
    return Valuation(session, sales, moment, basis, pages, holdings, lines, repayments, drawer)


def _require_held(name: str, quantity: int, held: Sequence[Holding], from_floor: bool) -> None:
    most = sum(each.quantity for each in held)
    if quantity <= most:
        return
    count = f"Only {most}" if most else "None"
    advice = (
        "Scan the receipt for the player's regular book, and have the runners report their sales."
        if from_floor
        else "Scan the receipt that it was bought on."
    )
    raise Refusal("not_held", f"{count} of {name} can still be refunded. {advice}")


def _lines(
    quantity: int, held: Sequence[Holding], pages: Mapping[str, Pages]
) -> Iterator[tuple[Holding, RefundLine]]:
    """Yield refund lines for this quantity, taking from each holding in turn."""
    for holding in held:
        played = pages[holding.product]
        if not played.unplayed:
            what = "A game that it plays in" if played.is_ticket else "All of it"
            raise Refusal(
                "already_played", f"{holding.name} cannot be refunded. {what} has been played."
            )
        if taken := min(quantity, holding.quantity):
            quantity -= taken
            line = RefundLine(
                sale=holding.sale,
                sold=holding.sold,
                product=holding.product,
                name=holding.name,
                quantity=taken,
                price_cents=holding.price_cents,
                unit_cents=played.worth(holding.price_cents),
                pages=len(played.pages),
                unplayed=played.unplayed,
                tax_cents=_tax_on(holding, taken),
                tax_included=bool(holding.sold and holding.sold.tax_included),
                trade_in_fee=holding.trade_in_fee,
            )
            yield holding, line


def _tax_on(holding: Holding, returned: int) -> int:
    sold = holding.sold
    if sold is None:
        return 0
    return tax_to_give_back(
        sold.tax_cents, sold=sold.quantity, returned_before=sold.returned, returned=returned
    )


def _repayments(taken: Sequence[tuple[Holding, RefundLine]]) -> list[Repayment]:
    """Repay each receipt what it paid. A traded card was paid for on several, the latest first."""
    due: Counter[Sale] = Counter()
    for holding, line in (each for each in taken if each[0].paid_on):
        first, *trade_ins = holding.paid_on
        left = line.paid_cents
        for each in reversed(trade_ins):
            cents = min(left, line.quantity * each.unit_cents)
            due[each.sale] += cents
            left -= cents
        due[first.sale] += left
    sales = sorted(+due, key=lambda sale: sale.number)
    earlier = list(Repayment.objects.filter(sale__in=sales))
    return [_repayment(sale, due[sale], earlier) for sale in sales]


def _repayment(sale: Sale, cents: int, earlier: Sequence[Repayment]) -> Repayment:
    money = repay(cents, left=_left_of(sale, earlier))
    return Repayment(
        sale=sale,
        cash_cents=money.cash_cents,
        card_cents=money.card_cents,
        balance_cents=money.balance_cents,
    )


def _left_of(sale: Sale, repayments: Sequence[Repayment]) -> Money:
    repaid = [each for each in repayments if each.sale_id == sale.id]
    return Money(
        sale.cash_cents - sum(each.cash_cents for each in repaid),
        sale.card_cents - sum(each.card_cents for each in repaid),
        sale.balance_cents - sum(each.balance_cents for each in repaid),
    )
