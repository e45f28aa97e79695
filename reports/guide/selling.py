"""The guide's chapters on times, prices and refunds."""

from calendar import day_name
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, time
from typing import TypeVar

from django.utils.dateformat import format as date_format

from hall.money import dollars
from hall.words import clock_time, listed, so_many
from planning.selectors.catalogue import current_price_lists, price_lists_to_come
from refunds.rules import refund_value
from reports.guide.blocks import Block, Cell, Heading, Points, Table, Text, row
from reports.guide.facts import Facts
from sessions.models import ClosedDay, Slot, SpecialEvent
from sessions.plans import PackagePlan, ProductPlan

T = TypeVar("T")
COLUMNS_ACROSS = 5
DATES_SHOWN = 12


def _across(columns: Sequence[T]) -> list[Sequence[T]]:
    return [columns[at : at + COLUMNS_ACROSS] for at in range(0, len(columns), COLUMNS_ACROSS)]


def _day(day: date) -> str:
    return date_format(day, "l, F j, Y")


def times(facts: Facts) -> Iterator[Block]:
    weekly: dict[tuple[str, time], list[str]] = defaultdict(list)
    for slot in Slot.objects.select_related("session_type").order_by("session_type_id", "weekday"):
        weekly[slot.session_type.name, slot.starts_at].append(day_name[slot.weekday])
    rows = [
        row(name, "Every day" if len(days) == len(day_name) else listed(days), clock_time(at))
        for (name, at), days in weekly.items()
    ]
    events = SpecialEvent.objects.filter(date__gte=facts.today).order_by("date")[:DATES_SHOWN]
    rows += [
        row(Cell(e.name, "Special event"), _day(e.date), clock_time(e.starts_at)) for e in events
    ]
    if rows:
        yield Table(("Session", "When", "Starts"), tuple(rows))
    if closed := ClosedDay.objects.filter(date__gte=facts.today).order_by("date")[:DATES_SHOWN]:
        yield Heading("Closed")
        yield Points(tuple(": ".join(filter(None, (_day(c.date), c.reason))) for c in closed))


def _price(cents: int | None) -> str:
    return "—" if cents is None else dollars(cents) if cents else "Free"


def _product(product: ProductPlan) -> Cell:
    size = f"{product.faces_per_page} ON" if product.faces_per_page > 1 else "one face"
    notes = [
        product.heading,
        product.faces_per_page and size not in product.name and size,
        product.kind != "regular_book" and not product.needs_book and "no book needed",
    ]
    return Cell(product.name, ", ".join(note for note in notes if isinstance(note, str) and note))


def prices(facts: Facts) -> Iterator[Block]:
    products, current = facts.setting.products, current_price_lists()
    for sittings in _across(facts.sittings):
        rows = [
            row(_product(product), *(_price(each.prices_cents.get(code)) for each in sittings))
            for code, product in products.items()
            if any(code in each.prices_cents for each in sittings)
        ]
        packages: dict[Cell, dict[str, int]] = defaultdict(dict)
        for each in sittings:
            for plan in map(PackagePlan.model_validate, current[each.code].packages):
                items = [
                    so_many(plan.items[c], p.name) for c, p in products.items() if c in plan.items
                ]
                packages[Cell(plan.name, listed(items))][each.code] = plan.price_cents
        rows += [
            row(package, *(_price(cents.get(each.code)) for each in sittings))
            for package, cents in packages.items()
        ]
        yield Table(("Product", *(each.name for each in sittings)), tuple(rows), figures=True)
    if facts.sittings and any(product.needs_book for product in products.values()):
        yield Text("You need a regular book to buy anything else, except where it says otherwise.")
    for later in price_lists_to_come():
        if later.starts_on > facts.today:
            yield Text(f"{later.session_type.name} has new prices from {_day(later.starts_on)}.")


def _books(facts: Facts) -> dict[int, list[int]]:
    """The prices that books are sold at, by their number of pages."""
    found: dict[int, set[int]] = defaultdict(set)
    for sitting in facts.sittings:
        papers = [paper.product for game in facts.games_at(sitting) for paper in game.papers]
        for code, cents in sitting.prices_cents.items():
            if cents and papers.count(code) > 1:
                found[papers.count(code)].add(cents)
    return {pages: sorted(found[pages]) for pages in sorted(found, reverse=True)}


def refunds(facts: Facts) -> Iterator[Block]:
    days = facts.hall.rules.refund_days
    within = f"within {days} day{'s' * (days > 1)} after" if days else "on the day of"
    yield Points(
        (
            "A manager approves every refund. Bring your receipt and the unplayed paper.",
            "A page or special counts as played once all of its parts are closed, and is not "
            "refunded. One that is not played is refunded at the price you paid.",
            "A book is refunded for its unplayed pages, to the nearest 5¢.",
            "A pot ticket is refunded only if no part of one of its games has been closed.",
            f"If you have to leave, collect your refund {within} the session.",
        )
    )
    for pages, all_prices in _books(facts).items():
        for some in _across(all_prices):
            yield Heading(f"A book of {pages} pages")
            yield Table(
                ("Pages not played", *(f"Paid {dollars(cents)}" for cents in some)),
                tuple(
                    row(
                        f"{left} of {pages}",
                        *(dollars(refund_value(c, pages=pages, unplayed=left)) for c in some),
                    )
                    for left in range(pages, -1, -1)
                ),
                figures=True,
            )
