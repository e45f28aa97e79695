"""This module makes up what customers ask for."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from core.money import divide_up, nearest_nickel
from demo.robots.witness import Order
from games.selectors.play import progress_by_product
from hall.house_rules import HouseRules
from sales.till.rules.terms import at_later_price, lacking
from sales.till.selectors.terms import later_price, trade_in_price
from sessions.models import BingoSession, Offer
from sessions.models.catalogue import ProductKind
from sessions.plans import PackagePlan

PACKAGE_CHANCE = 0.25
CARD_CHANCE = 0.2
SPLIT_CHANCE = 0.04
COMES_BACK_CHANCE = 0.2
QUANTITIES = (1, 2, 2, 3, 3, 4)
MOST_BOOKS = 50
NOTES_CENTS = (5_00, 10_00, 20_00, 20_00, 20_00, 50_00)


@dataclass(frozen=True)
class Shelf:
    """The shelf holds what is on sale now."""

    offers: dict[str, Offer]
    packages: list[PackagePlan]
    rules: HouseRules
    games: Sequence[Sequence[str]] = ()  # The products that each is played on.
    has_books: bool = True

    @property
    def books(self) -> list[Offer]:
        """Return the books with which a first purchase can reach the minimum.

        Where a session has no regular book, a purchase starts with any paper.
        """
        kinds = (
            [ProductKind.REGULAR_BOOK]
            if self.has_books
            else [ProductKind.BOOK, ProductKind.SPECIAL]
        )
        return [
            each
            for each in self.offers.values()
            if each.kind in kinds
            and (each.partial or each.price_cents * MOST_BOOKS >= self.rules.minimum_purchase_cents)
        ]

    def extras_with(self, book: Offer | None) -> list[Offer]:
        left_out = [ProductKind.REGULAR_BOOK]
        if book and book.partial and not self.rules.partial_books_win_lucky_pots:
            left_out.append(ProductKind.TICKET)
        return [each for each in self.offers.values() if each.kind not in left_out]

    def price_of(self, items: Mapping[str, int], held: Collection[str] = ()) -> int:
        """Price the items for a player who already has the `held` products."""
        total = 0
        for code, count in items.items():
            offer = self.offers[code]
            later = later_price(offer)
            cheaper = 0 if later is None else at_later_price(count, held=code in held)
            total += offer.price_cents * (count - cheaper) + (later or 0) * cheaper
        return total

    def with_what_they_need(self, items: Mapping[str, int]) -> dict[str, int]:
        """Return the items, with enough of each product that another of them needs."""
        whole = Counter(items)
        while short := [n for code in whole if (n := lacking(self.offers[code].needed, whole))]:
            whole |= Counter(short[0])
        return dict(whole)

    def with_the_minimum(self, items: Mapping[str, int], book: Offer) -> dict[str, int]:
        """Return the items, with as many more of that book as a first purchase needs."""
        books_only = self.rules.minimum_counts == "regular_books"
        enough = Counter(items)
        while not book.partial and enough[book.code] < MOST_BOOKS:
            counted = {book.code: enough[book.code]} if books_only else enough
            if self.price_of(+Counter(counted)) >= self.rules.minimum_purchase_cents:
                break
            enough[book.code] += 1
        return dict(enough)


def shelf_of(session: BingoSession, *, electronic: bool = False) -> Shelf:
    progress, listed = progress_by_product(session.id), list(session.offers.all())
    on_sale = {
        code
        for code, each in progress.items()
        if each.on_sale and each.sells_as(electronic=electronic)
    }
    offers = {offer.code: offer for offer in listed if offer.code in on_sale}
    has_books = any(each.kind == ProductKind.REGULAR_BOOK for each in listed)
    offers = {code: each for code, each in offers.items() if has_books or not each.needs_book}
    # A new customer cannot have a product once what it needs has gone off sale.
    while stuck := [code for code, each in offers.items() if each.needed.keys() - offers.keys()]:
        del offers[stuck[0]]
    packages = [each for each in session.packages if each.items.keys() <= offers.keys()]
    games = list(session.games.values_list("products", flat=True))
    return Shelf(offers, packages, session.rules, games, has_books)


def make_order(shelf: Shelf, dice: Random, *, most_extras: int = 99) -> Order | None:
    """Return an order for a regular book and some extras, or None if no book is on sale."""
    if not shelf.books:
        return None
    book = dice.choice(shelf.books)
    items = {book.code: dice.choice(QUANTITIES)}
    keenness = dice.uniform(0.5, 1)
    extras = [offer for offer in shelf.extras_with(book) if dice.random() < keenness]
    for offer in dice.sample(extras, min(len(extras), most_extras)):
        items[offer.code] = 1 if offer.kind == ProductKind.TICKET else dice.choice(QUANTITIES)
    # A package's own book would make a partial-event player a whole one, under the minimum.
    chosen = [dice.choice(shelf.packages)] if shelf.packages and not book.partial else []
    packages = [each for each in chosen if dice.random() < PACKAGE_CHANCE]
    packaged = sum((Counter(package.items) for package in packages), Counter())
    items = dict(Counter(shelf.with_what_they_need(Counter(items) | packaged)) - packaged)
    items = shelf.with_the_minimum(items, book)
    total = shelf.price_of(items, packaged) + sum(package.price_cents for package in packages)
    card = _on_card(total, dice)
    due, note = nearest_nickel(total - card), dice.choice(NOTES_CENTS)
    in_order = {code: items[code] for code in shelf.offers if code in items}
    tendered = divide_up(due, 1, note)
    return Order(in_order, {each.code: 1 for each in packages}, total, card, tendered)


def device_order(shelf: Shelf, dice: Random, *, keenness: float = 0.7) -> Order:
    """Return an order for single items, with enough books to reach the minimum.

    The order is empty if that would be more faces than a device may hold.
    """
    book = dice.choice(shelf.books) if shelf.books else None
    extras = [offer for offer in shelf.extras_with(book) if dice.random() < keenness]
    items = shelf.with_what_they_need({offer.code: 1 for offer in filter(None, [book, *extras])})
    if book:
        items = shelf.with_the_minimum(items, book)
    if not fits_a_device(shelf, items):
        return Order({})
    return Order(items, total_cents=shelf.price_of(items))


def fits_a_device(shelf: Shelf, items: Mapping[str, int]) -> bool:
    faces = {code: shelf.offers[code].faces_per_page * count for code, count in items.items()}
    in_each = (sum(faces.get(code, 0) for code in products) for products in shelf.games)
    return max(in_each, default=0) <= shelf.rules.most_faces


def second_order(shelf: Shelf, first: Order, receipt: int, dice: Random) -> Order | None:
    """Now and then, return a trade-in, or one more of a product that is cheaper after the first."""
    bought = [shelf.offers[code] for code in first.items]
    cheaper = [each for each in bought if later_price(each) is not None]
    tradable = [each for each in bought if trade_in_price(each) is not None]
    if not (cheaper or tradable) or dice.random() >= COMES_BACK_CHANCE:
        return None
    offer = dice.choice(cheaper + tradable)
    if offer in tradable and (offer not in cheaper or dice.random() < 0.5):
        count = dice.randint(1, first.items[offer.code])
        order = Order({}, trade_ins={offer.code: count})
        total = count * (trade_in_price(offer) or 0)
    else:
        order = Order({offer.code: 1})
        total = shelf.price_of(order.items, first.items)
    return replace(order, total_cents=total, tendered_cents=nearest_nickel(total), earlier=receipt)


def _on_card(total: int, dice: Random) -> int:
    roll = dice.random()
    if roll < SPLIT_CHANCE:
        return dice.randint(0, total)  # What is left on a gift card, to the odd cent.
    return total if roll < CARD_CHANCE else 0
