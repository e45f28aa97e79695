"""These inspections check each raffle against its sales, its draws and the ledger."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Q

from core.inspection import inspection
from core.money import dollars
from ledger import accounts
from ledger.models import Transfer
from ledger.selectors import balances_in, of_kind
from tickets.raffles.models import RaffleRound, RaffleSale
from tickets.raffles.selectors.rounds import rounds

OF_RAFFLES = Q(debit__startswith="raffle_") | Q(credit__startswith="raffle_")


@inspection
def raffles_equal_the_ledger() -> Iterator[str]:
    entered: Counter[str] = Counter()
    for held in rounds().iterator():
        entered.update(dict(zip(accounts.RAFFLES, held.money, strict=True)))
    # A manager's adjustment of a pot belongs to no round.
    booked = balances_in(Transfer.objects.filter(OF_RAFFLES).exclude(kind="raffle_pot_adjusted"))
    for kind in accounts.RAFFLES:
        if entered[kind] != (cents := of_kind(booked, kind).total()):
            name, own = accounts.KINDS[kind][1], dollars(entered[kind])
            yield f"{name}: the raffles have {own}, but the ledger has {dollars(cents)}."


@inspection
def raffles_were_won_by_sold_tickets() -> Iterator[str]:
    for held in rounds().prefetch_related("sales", "draws").iterator(chunk_size=100):
        sales = [sale for sale in held.sales.all() if not sale.voided_at]
        sold = sum(len(sale.numbers) for sale in sales), sum(sale.total_cents for sale in sales)
        if sold != (held.tickets, held.sales_cents):
            yield f"The sales of {held} in {held.session} do not add up."
        if held.status == RaffleRound.Status.AWARDED:
            last = list(held.draws.all())[-1:]
            if not any(draw.ticket in sale.numbers for draw in last for sale in sales):
                yield f"{held} in {held.session} was not won by a sold ticket."
            if (held.prize.amount_cents if held.prize else 0) != held.prize_cents:
                yield f"The slip for {held} in {held.session} is not its share of sales."


@inspection
def no_raffle_number_was_sold_twice() -> Iterator[str]:
    used = 0
    for first, last in RaffleSale.objects.values_list("first_number", "number").iterator():
        if first <= used:
            yield f"Raffle ticket {used} was sold twice."
        used = last
