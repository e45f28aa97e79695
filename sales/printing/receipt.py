"""This module lays out a receipt from what was stored at the sale."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import groupby

from core import clock
from core.money import dollars, rate_words
from core.words import whole_day
from hall.details.models import Hall
from hall.staff.models import Staff
from sales.printing.slips import RULE, Row, letterhead, local_time
from sales.till.models.sales import Sale, SaleLine
from sales.till.shapes.raffles import RaffleLine
from sales.till.ticket_counter import raffle_lines, ticket_counter
from sessions.models.catalogue import ProductKind

ORIGINAL_WITHIN = timedelta(minutes=2)


def may_print_original(sale: Sale, staff: Staff) -> bool:
    """Say whether this is the seller, straight after the sale. Every other print says COPY."""
    gave_it = bool(sale.free_reason) and sale.seller_name == staff.name
    return (sale.seller_id == staff.id or gave_it) and clock.now() - sale.at <= ORIGINAL_WITHIN


def receipt_rows(hall: Hall, sale: Sale, *, copy: bool, first: bool = False) -> list[Row]:
    """Lay out a receipt. A `first` print has its raffle stubs, even when it is a late copy."""
    lines = list(sale.lines.all())
    tickets = dict.fromkeys(line.name for line in lines if line.kind == ProductKind.TICKET)
    raffles = raffle_lines(sale, lines)
    return [
        *([Row("stamp", "COPY")] if copy else []),
        *([Row("stamp", "VOID")] if sale.voided_at else []),
        *letterhead(hall, sale.at if copy else None),
        RULE,
        Row("title", sale.session.name),
        Row("centre", whole_day(sale.session.business_date)),
        RULE,
        *_items(lines),
        *(row for each in raffles for row in _raffle_rows(each)),
        RULE,
        *_payment(sale, lines),
        RULE,
        Row("line", f"Receipt {sale.number}", local_time(hall, sale.at)),
        *_remarks(sale),
        *(
            Row("signature", f"Sign here to play your {name}")
            for name in tickets
            if not sale.player_id
        ),
        Row("barcode", sale.code),
        Row("centre", "Good for this session only. Keep it to claim a prize or a refund."),
        *(ticket_counter().stubs(sale, copy=copy) if raffles and (first or not copy) else []),
    ]


def _items(lines: Sequence[SaleLine]) -> Iterator[Row]:
    for package, within in groupby(lines, lambda line: line.package):
        if package:
            yield Row("line", f"{package}:")
        for line in within:
            name = f"{'– ' if package else ''}{line.quantity} × {line.label}"
            each = f" at {dollars(line.unit_cents)}" if line.quantity > 1 else ""
            yield Row("line", name + each, dollars(line.amount_cents))
            if line.tax_bp:
                how = "Includes" if line.tax_included else "Plus"
                yield Row("note", f"{how} {rate_words(line.tax_bp)} tax")
            if line.missed:
                yield Row("note", f"Already started: {', '.join(line.missed)}")


def _raffle_rows(line: RaffleLine) -> Iterator[Row]:
    """The numbers get a row to themselves, since a player looks for them at the draw."""
    yield Row("line", f"{line.quantity} × {line.name}", dollars(line.amount_cents))
    run = f"{line.first_number} to {line.number}"
    yield Row("title", f"Tickets {run}" if line.quantity > 1 else f"Ticket {line.number}")


def taxes_on(lines: Sequence[SaleLine], *, included: bool) -> list[tuple[str, int]]:
    """Return the words and the amount of the tax at each rate."""
    cents: Counter[str] = Counter()
    for line in lines:
        if line.tax_bp and line.tax_included == included:
            words = "Includes tax at" if included else "Tax at"
            cents[f"{words} {rate_words(line.tax_bp)}"] += line.tax_cents
    return list(cents.items())


def _payment(sale: Sale, lines: Sequence[SaleLine]) -> Iterator[Row]:
    if added := taxes_on(lines, included=False):
        yield Row("line", "Subtotal", dollars(sale.total_cents - sum(cents for _, cents in added)))
        yield from (Row("line", words, dollars(cents)) for words, cents in added)
    yield Row("total", "Total", dollars(sale.total_cents))
    for words, cents in taxes_on(lines, included=True):
        yield Row("line", words, dollars(cents))
    for label, cents in (
        ("Cash rounding", sale.rounding_cents),
        ("From your account", sale.balance_cents),
        (f"Card {sale.card_reference}", sale.card_cents),
        (f"US{dollars(sale.us_cents)} in notes", sale.us_worth_cents),
        ("Cash", sale.tendered_cents - sale.us_worth_cents),
        ("Change", sale.change_cents),
    ):
        if cents:
            yield Row("line", label, dollars(cents))


def _remarks(sale: Sale) -> Iterator[Row]:
    if sale.seller_name:
        yield Row("line", "Sold by", sale.seller_name)
    if sale.book_sale:
        yield Row("line", "Regular book", f"on receipt {sale.book_sale.number}")
    if sale.book_seen:
        yield Row("line", "Regular book", "seen by the seller")
    if sale.us_cents:
        yield Row("line", "Rate for US$100", dollars(sale.session.rules.us_rate_cents))
    if sale.free_reason:
        yield Row("line", "Free cards", "no cash value")
    if cards := [str(n) for n in sale.braille_loans.values_list("card__number", flat=True)]:
        yield Row("note", f"Braille cards: {', '.join(cards)}")
    if sale.electronic:
        yield Row("line", "Played on", "a device")
    if sale.late:
        yield Row("line", "Entered late, from a printed sheet")
