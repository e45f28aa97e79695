"""These inspections check each deal against its counts, its slips and the ledger."""

from collections.abc import Iterator

from core.inspection import inspection
from core.money import dollars
from ledger import accounts
from ledger.models import Transfer
from ledger.selectors import balances_in, of_kind
from tickets.breakopens.models import Deal, DealEntry
from tickets.breakopens.selectors.deals import figures_of
from verification.prizes.models.prizes import Prize

TRANSFERS = ("deal_sales", "deal_winners", "deal_prize", "deal_pot")


@inspection
def deals_equal_the_ledger() -> Iterator[str]:
    totals = figures_of(DealEntry.objects.iterator())
    booked = balances_in(Transfer.objects.filter(kind__in=TRANSFERS))
    entered = (totals.sales_cents, totals.instants_cents + totals.event_cents, totals.pots_cents)
    for kind, cents in zip(accounts.BREAK_OPENS, entered, strict=True):
        if cents != (held := of_kind(booked, kind).total()):
            name = accounts.KINDS[kind][1]
            yield f"{name}: the deals have {dollars(cents)}, but the ledger has {dollars(held)}."


@inspection
def deals_equal_their_counts() -> Iterator[str]:
    deals = Deal.objects.prefetch_related("entries", "counts", "slips__prize")
    for deal in deals.iterator(chunk_size=500):
        totals, counts, plan = figures_of(deal.entries.all()), deal.counts.all(), deal.plan
        if totals.sold + totals.missing + deal.tickets_left != plan.ticket_count:
            yield f"The tickets of {deal} that are sold, missing and left do not add up."
        counted = sum(each.sold for each in counts), sum(each.winners_cents for each in counts)
        if counted != (totals.sold, totals.winners_cents):
            yield f"The counts of {deal} differ from its entries."
        prizes = [slip.prize for slip in deal.slips.all() if not slip.for_event]
        on_slips = sum(p.amount_cents for p in prizes if p.status != Prize.Status.CANCELLED)
        if on_slips != totals.slips_cents:
            yield f"The slips of {deal} differ from its entries."
        if totals.instants_cents > plan.prizes_cents:
            yield f"{deal} has paid more than its prize total."
