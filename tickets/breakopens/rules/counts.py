"""These rules judge the counts of a deal. Sales are the tickets gone, times the price."""

from core.money import dollars
from tickets.breakopens.rules.plan import TicketPlan

# Few players leave winners unclaimed, and nobody sells this much without paying one.
LEAST_LIKELY_CLAIMED_PERCENT = 75
MOST_SALES_WITHOUT_A_WINNER_CENTS = 100_00


def win_of(plan: TicketPlan, *, sold: int, winners_cents: int) -> int:
    """Return what the seller's drawer should gain. It is below zero for a losing deal."""
    return sold * plan.price_cents - winners_cents


def doubt_about(
    plan: TicketPlan, *, sold: int, unsold: int, winners_cents: int, paid_before_cents: int
) -> str | None:
    """Return a question if a count looks like a typing slip."""
    paid, sales = paid_before_cents + winners_cents, sold * plan.price_cents
    if sold and not unsold and paid * 100 < plan.prizes_cents * LEAST_LIKELY_CLAIMED_PERCENT:
        return (
            f"That sells the deal out with only {dollars(paid)} of its "
            f"{dollars(plan.prizes_cents)} in winners paid. Is it right?"
        )
    if not winners_cents and sales > MOST_SALES_WITHOUT_A_WINNER_CENTS:
        return f"That is {dollars(sales)} of tickets sold, and no winner paid. Is it right?"
    if winners_cents and unsold == plan.ticket_count:
        return f"That is {dollars(winners_cents)} of winners, and no ticket sold. Is it right?"
    return None
