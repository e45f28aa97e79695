"""This module lays out a buyer's raffle tickets, and a stub for the drum for each of them."""

from core import clock
from core.money import dollars
from core.words import long_date
from hall.details.models import Hall
from hall.staff.models import Staff
from sales.printing.receipt import ORIGINAL_WITHIN
from sales.printing.slips import RULE, Row, letterhead, local_time
from tickets.raffles.models import RaffleRound, RaffleSale


def is_original(sale: RaffleSale, staff: Staff) -> bool:
    """Say whether this is the seller, straight after the sale. Every other print says COPY."""
    fresh = clock.now() - sale.at <= ORIGINAL_WITHIN
    return fresh and sale.drawer.staff_id == staff.id and not sale.receipt_id


def ticket_rows(hall: Hall, sale: RaffleSale, *, copy: bool, stubs: bool) -> list[Row]:
    held, session = sale.round, sale.round.session
    paid = f"Card {sale.card_reference}" if sale.card_reference else "Cash"
    paid = f"Receipt {sale.receipt.number}" if sale.receipt else paid
    rows = [
        *([Row("stamp", "COPY")] if copy else []),
        *([Row("stamp", "VOID")] if sale.voided_at else []),
        *letterhead(hall, sale.at if copy else None),
        RULE,
        Row("title", held.plan.name),
        Row("centre", _when(sale)),
        RULE,
        Row("title", str(sale)),
        RULE,
        Row("total", f"{len(sale.numbers)} for", dollars(sale.total_cents)),
        Row("line", paid, local_time(hall, sale.at)),
        Row("line", "Sold by", sale.drawer.staff.name),
        RULE,
        Row("centre", held.plan.words_on(session.business_date)),
        Row("centre", "Good for this session's draw only. Keep it to claim the prize."),
    ]
    return [*rows, *(stub_rows(sale, copy=copy) if stubs or not copy else [])]


def stub_rows(sale: RaffleSale, *, copy: bool) -> list[Row]:
    held = sale.round
    if sale.voided_at or held.status not in RaffleRound.UNDRAWN:
        return []
    head = [
        Row("cut"),
        *([Row("stamp", "COPY")] if copy else []),
        Row("centre", f"{held}: drum stub"),
    ]
    when = Row("centre", _when(sale))
    return [row for number in sale.numbers for row in (*head, Row("title", str(number)), when)]


def _when(sale: RaffleSale) -> str:
    session = sale.round.session
    return f"{session.name}, {long_date(session.business_date)}"
