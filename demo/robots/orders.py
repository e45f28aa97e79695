"""This module makes up what customers ask for."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from core.money import nearest_nickel
from demo.robots.witness import Order
from games.selectors.play import progress_by_product
from hall.house_rules import HouseRules
from sessions.models import BingoSession, Offer
from sessions.models.catalogue import ProductKind
from sessions.plans import PackagePlan

PACKAGE_CHANCE = 0.25
CARD_CHANCE = 0.2
SPLIT_CHANCE = 0.04
QUANTITIES = (1, 2, 2, 3, 3, 4)
MOST_BOOKS = 50
NOTES_CENTS = (5_00, 10_00, 20_00, 20_00, 20_00, 50_00)


@dataclass(frozen=True)
class Shelf:
    """The shelf holds what is on sale now."""

    offers: dict[str, Offer]
    packages: list[PackagePlan]
    rules: HouseRules

    @property
    def books(self) -> list[Offer]:
        """Return the books with which a first purchase can reach the minimum."""
        return [
            each
            for each in self.offers.values()
            if each.kind == ProductKind.REGULAR_BOOK
            and (each.partial or each.price_cents * MOST_BOOKS >= self.rules.minimum_purchase_cents)
        ]

    def extras_with(self, book: Offer | None) -> list[Offer]:
        left_out = [ProductKind.REGULAR_BOOK]
        if book and book.partial and not self.rules.partial_books_win_lucky_pots:
            left_out.append(ProductKind.TICKET)
        return [each for each in self.offers.values() if each.kind not in left_out]

    def price_of(self, items: Mapping[str, int]) -> int:
        return sum(self.offers[code].price_cents * count for code, count in items.items())

    def with_the_minimum(self, items: Mapping[str, int], book: Offer) -> dict[str, int]:
        """Return the items, with as many more of that book as a first purchase needs."""
        books_only = self.rules.minimum_counts == "regular_books"
        counted = {book.code: items.get(book.code, 0)} if books_only else items
        short = self.rules.minimum_purchase_cents - self.price_of(counted)
        if short <= 0 or book.partial:
            return dict(items)
        return dict(Counter(items) + Counter({book.code: -(-short // book.price_cents)}))


def shelf_of(session: BingoSession, *, electronic: bool = False) -> Shelf:
    on_sale = {
        code
        for code, each in progress_by_product(session.id).items()
        if each.on_sale and (not electronic or each.sells_as(electronic=True))
    }
    offers = {offer.code: offer for offer in session.offers.all() if offer.code in on_sale}
    packages = [each for each in session.packages if each.items.keys() <= offers.keys()]
    return Shelf(offers, packages, session.rules)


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
    for package in packages:
        items = dict(Counter(items) - Counter(package.items))
    items = shelf.with_the_minimum(items, book)
    total = shelf.price_of(items) + sum(package.price_cents for package in packages)
    card = _on_card(total, dice)
    due, note = nearest_nickel(total - card), dice.choice(NOTES_CENTS)
    in_order = {code: items[code] for code in shelf.offers if code in items}
    return Order(in_order, {each.code: 1 for each in packages}, total, card, -(-due // note) * note)


def device_order(shelf: Shelf, dice: Random, *, keenness: float = 0.7) -> Order:
    """Return an order for single items, with enough books to reach the minimum.

    The order is empty if that would be more faces than a device may hold.
    """
    book = dice.choice(shelf.books) if shelf.books else None
    extras = [offer for offer in shelf.extras_with(book) if dice.random() < keenness]
    items = {offer.code: 1 for offer in filter(None, [book, *extras])}
    if book:
        items = shelf.with_the_minimum(items, book)
    # A special may share a game with the book, as the Jackpot does.
    faces = max((offer.faces_per_page for offer in extras), default=0)
    faces += book.faces_per_page * items[book.code] if book else 0
    if faces > shelf.rules.most_faces:
        return Order({})
    return Order(items, total_cents=shelf.price_of(items))


def _on_card(total: int, dice: Random) -> int:
    roll = dice.random()
    if roll < SPLIT_CHANCE:
        return dice.randint(0, total)  # What is left on a gift card, to the odd cent.
    return total if roll < CARD_CHANCE else 0
