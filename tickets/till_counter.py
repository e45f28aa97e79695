"""This class puts raffle tickets in the till's basket, and on its receipts."""

from collections import Counter
from collections.abc import Iterator, Mapping

from django.db.models import QuerySet

from core.commands import note
from ledger import accounts
from sales.printing.slips import Row
from sales.till.models.sales import Sale
from sales.till.shapes.raffles import RaffleLine, TillRaffle
from sessions.models import BingoSession
from tickets.breakopens.models import DealCount
from tickets.raffles.models import RaffleRound, RaffleSale
from tickets.raffles.selectors.rounds import rounds_of
from tickets.raffles.services import selling
from tickets.raffles.slips import stub_rows


def _sold_with(sale: Sale) -> QuerySet[RaffleSale]:
    return RaffleSale.objects.filter(receipt=sale).select_related("round__session")


def _priced(session_id: int, bundles: Mapping[str, int]) -> Iterator[tuple[RaffleRound, int, int]]:
    """Yield each raffle in a basket, with its number of tickets and their price."""
    by_raffle: dict[str, Counter[int]] = {}
    for key, quantity in bundles.items():
        code, _, size = key.partition(":")
        by_raffle.setdefault(code, Counter())[int(size)] += quantity
    for code, quantities in by_raffle.items():
        held = selling.round_on_sale(session_id, code)
        yield held, *selling.price_of(held, quantities)


class TillCounter:
    def shelf(self, session: BingoSession) -> list[TillRaffle]:
        return [
            TillRaffle(
                code=f"{held.plan.code}:{bundle.tickets}",
                name=f"{held}, {bundle.words}",
                price_cents=bundle.price_cents,
                on_sale=held.is_selling,
            )
            for held in rounds_of(session)
            for bundle in held.plan.bundles
        ]

    def price(self, session: BingoSession, bundles: Mapping[str, int]) -> Counter[str]:
        priced = _priced(session.id, bundles)
        return Counter({accounts.raffle_sales(held.plan.code): cents for held, _, cents in priced})

    def issue(self, sale: Sale, bundles: Mapping[str, int]) -> None:
        assert sale.drawer
        # A refund of these alone goes to the card only if no cash was paid.
        reference = "" if sale.cash_cents else sale.card_reference
        for held, tickets, cents in _priced(sale.session_id, bundles):
            selling.issue(held, sale.drawer, tickets, cents, reference, receipt=sale)
        note(raffles=dict(bundles))

    def lines(self, sale: Sale) -> list[RaffleLine]:
        return [
            RaffleLine(
                name=str(each.round),
                first_number=each.first_number,
                number=each.number,
                label=f"{each.round}: {str(each).lower()}",
                quantity=len(each.numbers),
                amount_cents=each.total_cents,
                refunded=bool(each.voided_at and not sale.voided_at),
            )
            for each in _sold_with(sale)
        ]

    def stubs(self, sale: Sale, *, copy: bool) -> list[Row]:
        return [row for each in _sold_with(sale) for row in stub_rows(each, copy=copy)]

    def why_not_void(self, sale: Sale) -> str:
        for each in _sold_with(sale):
            if each.voided_at:
                return "Its raffle tickets have been refunded"
            if not each.round.is_selling:
                return f"Sales of {each.round} are closed"
        return ""

    def void(self, sale: Sale) -> None:
        for each in _sold_with(sale):
            selling.strike_out(each, sale.void_reason)

    def sellers(self, session_id: int) -> set[int]:
        return {
            staff_id
            for sold in (DealCount.objects.all(), RaffleSale.objects.all())
            for staff_id in sold.filter(drawer__session_id=session_id).values_list(
                "drawer__staff_id", flat=True
            )
        }
