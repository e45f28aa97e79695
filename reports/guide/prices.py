"""This module writes the guide's chapter on prices: today's, coming ones and special events'."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.money import dollars
from core.words import whole_day
from games.rules.linking import unsellable
from planning.rules.packages import contents
from reports.guide.blocks import Block, Cell, GuideTable, Heading, Points, Text, row
from reports.guide.facts import Facts
from reports.guide.selling import across
from sessions.models import PriceList
from sessions.plans import PackagePlan, ProductPlan
from sessions.terms import terms_words


@dataclass(frozen=True)
class _Column:
    """This holds one price list's prices, and those that it replaces."""

    head: str
    prices_cents: dict[Cell, int]
    before_cents: dict[Cell, int] | None = None

    def cell(self, item: Cell) -> Cell:
        cents = self.prices_cents.get(item)
        was = cents if self.before_cents is None else self.before_cents.get(item)
        change = "" if was == cents else "new" if was is None else f"was {_price(was)}"
        return Cell(_price(cents), change)


def _price(cents: int | None) -> str:
    return "—" if cents is None else dollars(cents) if cents else "Free"


def _product(facts: Facts, product: ProductPlan, price_cents: int) -> Cell:
    names = {code: each.name for code, each in facts.setup.products.items()}
    size = f"{product.faces_per_page} ON" if product.faces_per_page > 1 else "one face"
    notes = [
        product.heading,
        product.faces_per_page and size not in product.name and size,
        product.kind != "regular_book" and not product.needs_book and "no book needed",
        *terms_words(product, names, facts.today, price_cents),
    ]
    return Cell(product.name, ", ".join(note for note in notes if isinstance(note, str) and note))


def _items(facts: Facts, prices: PriceList) -> dict[Cell, int]:
    products = facts.setup.products
    unsold = unsellable(facts.setup.links, (g for each in facts.programs for g in each.games))
    items = {
        _product(facts, product, prices.prices_cents[code]): prices.prices_cents[code]
        for code, product in products.items()
        if code in prices.prices_cents and code not in unsold
    }
    names = {code: product.name for code, product in products.items()}
    for plan in map(PackagePlan.model_validate, prices.packages):
        items[Cell(plan.name, contents(plan.items, names))] = plan.price_cents
    return items


def _tables(facts: Facts, columns: Sequence[_Column]) -> Iterator[GuideTable]:
    place = {each.name: n for n, each in enumerate(facts.setup.products.values())}
    for some in across(columns):
        items = dict.fromkeys(
            item for each in some for item in (*each.prices_cents, *(each.before_cents or ()))
        )
        rows = [
            row(item, *(each.cell(item) for each in some))
            for item in sorted(items, key=lambda item: place.get(item.text, len(place)))
        ]
        yield GuideTable(("Product", *(each.head for each in some)), tuple(rows), figures=True)


def _weekly(facts: Facts) -> Iterator[Block]:
    by_start: defaultdict[str, list[_Column]] = defaultdict(list)
    before: dict[int, dict[Cell, int]] = {}
    for prices in facts.price_lists:
        kind, items = prices.session_type, _items(facts, prices)
        if kind.code in facts.weekly and items != before.get(kind.id):
            start = whole_day(prices.starts_on) if prices.starts_on > facts.today else ""
            by_start[start].append(_Column(kind.name, items, before.get(kind.id)))
        before[kind.id] = items
    yield from _tables(facts, by_start.pop("", []))
    for start, columns in by_start.items():
        yield Heading(f"New prices from {start}")
        yield from _tables(facts, columns)


def _special_events(facts: Facts) -> Iterator[Block]:
    """Give each special event's prices. Events that sell from one list share a table."""
    by_list: defaultdict[PriceList | None, list[str]] = defaultdict(list)
    for event in facts.events:
        started = [
            each
            for each in facts.price_lists
            if each.session_type_id == event.session_type_id and each.starts_on <= event.date
        ]
        by_list[started[-1] if started else None].append(f"{event.name}, {whole_day(event.date)}")
    for prices, events in by_list.items():
        if len(events) == 1:
            yield Heading(f"Special event: {events[0]}")
        else:
            yield Heading("Special events")
            yield Points(tuple(events))
        if prices:
            yield from _tables(facts, [_Column("Price", _items(facts, prices))])
        else:
            yield Text("Prices have not been set yet.")


def prices(facts: Facts) -> Iterator[Block]:
    if facts.priced_types and any(each.needs_book for each in facts.setup.products.values()):
        yield Text("You need a regular book to buy anything else, except where it says otherwise.")
    yield from _weekly(facts)
    yield from _special_events(facts)
