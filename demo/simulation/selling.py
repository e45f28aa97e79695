"""This part of the tally prices sales, trade-ins, voids and refunds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from demo.robots.witness import Order
from demo.simulation.arithmetic import nearest, package_prices, refund_of
from demo.simulation.books import Books
from hall.staff.models import Staff
from sessions.models import BingoSession


@dataclass(eq=False)
class Unit:
    """A unit is one book, sheet or ticket, with the price that was paid for it."""

    receipt: int
    product: str
    cents: int
    is_later: bool = False  # It cost less for coming after the player's first.
    replaced: "Unit | None" = None  # What was traded in for it.

    @property
    def purchases(self) -> list["Unit"]:
        """List it and the units that it replaced, the latest first."""
        return [self, *(self.replaced.purchases if self.replaced else [])]


@dataclass
class Receipt:
    player: int  # The number of their first receipt.
    units: list[Unit]
    handed_back: list[Unit] = field(default_factory=list)
    cash_cents: int = 0
    card_cents: int = 0
    rounding_cents: int = 0

    @property
    def total_cents(self) -> int:
        return sum(unit.cents for unit in self.units)


class Selling(Books):
    def opened(self, session: BingoSession) -> None:
        super().opened(session)
        self._receipts: dict[int, Receipt] = {}
        self._held: dict[int, list[Unit]] = {}  # By player.
        self._read_prices(session)

    def _read_prices(self, session: BingoSession) -> None:
        self._offers = {offer.code: offer for offer in session.offers.all()}
        self._prices = {code: offer.price_cents for code, offer in self._offers.items()}
        self._regular_books = {c for c, each in self._offers.items() if each.kind == "regular_book"}
        self._packages = {package.code: package for package in session.packages}
        self._pages = Counter(code for game in session.games.all() for code in game.products)

    def amended(self, session: BingoSession) -> None:
        self._read_prices(session)
        self.tonight.board.read_program(session)
        self.seen["amendments"] += 1

    def _holdings(self) -> list[set[str]]:
        return [{unit.product for unit in units} for units in self._held.values()]

    def _count_players(self) -> None:
        self.tonight.players = sum(bool(held & self._regular_books) for held in self._holdings())

    def _lower(self, product: str, cents: int | None) -> int | None:
        """Return a product's lower price, if it is below tonight's."""
        return cents if cents is not None and cents < self._prices[product] else None

    def _ring_up(self, number: int, order: Order) -> Receipt:
        """Price an order, give the player its paper and book it as sold."""
        player = order.earlier or number
        sale, held = Receipt(player, []), self._held.setdefault(player, [])
        for code, count in order.packages.items():
            plan = self._packages[code]
            for product, each in package_prices(plan.items, plan.price_cents, self._prices).items():
                sale.units += [Unit(number, product, cents) for cents in each * count]
        for code in Counter(order.items).elements():
            later = self._lower(code, self._offers[code].later_price_cents)
            if later is not None and any(unit.product == code for unit in (*held, *sale.units)):
                sale.units.append(Unit(number, code, later, is_later=True))
                self.seen["sold after a first"] += 1
            else:
                sale.units.append(Unit(number, code, self._prices[code]))
        for code in Counter(order.trade_ins).elements():
            theirs = (unit for unit in held if unit.product == code)
            sale.handed_back.append(max(theirs, key=lambda unit: (bool(unit.replaced), unit.cents)))
            held.remove(sale.handed_back[-1])
            cents = self._offers[code].trade_in_cents or 0
            sale.units.append(Unit(number, code, cents, replaced=sale.handed_back[-1]))
            self.seen["trade-ins"] += 1
        held += sale.units
        for unit in sale.units:
            self._earn(unit.product, unit.cents)
        self._check_needs(number, order, Counter(unit.product for unit in held))
        self._receipts[number] = sale
        self._count_players()
        return sale

    def _check_needs(self, receipt: int, order: Order, held: Counter[str]) -> None:
        for code in order.items:
            for product, count in self._offers[code].needed.items():
                self.seen["purchase conditions met"] += 1
                if held[product] < count:
                    self._fault(f"receipt {receipt} has {code} without {count} of {product}.")

    def sold(self, seller: Staff, receipt: int, order: Order) -> None:
        sale = self._ring_up(receipt, order)
        due = sale.total_cents - order.card_cents
        sale.cash_cents, sale.card_cents = nearest(due, 5), order.card_cents
        sale.rounding_cents = sale.cash_cents - due
        self.take(seller, cash=sale.cash_cents, card=sale.card_cents, rounding=sale.rounding_cents)
        self.seen["sales"] += 1
        if any(unit.product in self.tonight.door.partial for unit in sale.units):
            self.seen["partial-event sales"] += 1
        elif not order.earlier:
            self._check_minimum(receipt, sale)

    def _check_minimum(self, receipt: int, sale: Receipt) -> None:
        spent = sale.total_cents
        if self._rules.minimum_counts == "regular_books":
            books = (unit for unit in sale.units if unit.product in self._regular_books)
            spent = sum(self._prices[unit.product] for unit in books)
        if spent < self._rules.minimum_purchase_cents:
            self._fault(f"receipt {receipt} is below the minimum.")

    def took_us_notes(self, seller: Staff, us_cents: int, rate_cents: int) -> None:
        """Book U.S. notes straight to the safe, which they reach when the drawer is counted."""
        worth = nearest(Fraction(us_cents * rate_cents, 100_00), 5)
        self.take(seller, cash=-worth)
        self.books["us_cash:safe"] += worth
        self.seen["sales in U.S. cash"] += 1

    def gave(self, receipt: int, product: str) -> None:
        self._held[receipt] = [Unit(receipt, product, 0)]
        self._receipts[receipt] = Receipt(receipt, self._held[receipt].copy())
        self.seen["free books"] += 1
        self._count_players()

    def voided(self, seller: Staff, receipt: int) -> None:
        sale = self._receipts.pop(receipt)
        for unit in sale.units:
            self._earn(unit.product, -unit.cents)
            self._held[sale.player].remove(unit)
        self._held[sale.player] += sale.handed_back
        self.take(
            seller, cash=-sale.cash_cents, card=-sale.card_cents, rounding=-sale.rounding_cents
        )
        self.seen["voids"] += 1
        self._count_players()

    def sold_on_floor(
        self, seller: Staff, items: Mapping[str, int], later_items: Mapping[str, int]
    ) -> None:
        for product, count in items.items():
            cents = self._prices[product] * count
            cents += (self._offers[product].later_price_cents or 0) * later_items.get(product, 0)
            self._earn(product, cents)
            self.take(seller, cash=cents)
        self.seen["floor reports"] += 1

    def refunded(self, payer: Staff, receipts: Sequence[int], items: Mapping[str, int]) -> None:
        """Book a refund. What cost less after the first goes back first, and then the dearest."""
        held = self._held[self._receipts[receipts[0]].player]
        owed: Counter[int] = Counter()
        for product, count in items.items():
            pages = self._pages[product]
            theirs = [unit for unit in held if unit.product == product and unit.receipt in receipts]
            theirs.sort(key=lambda u: (not u.is_later, u.cents if u.is_later else -u.cents))
            for unit in theirs[:count]:
                paid = sum(each.cents for each in unit.purchases)
                worth = refund_of(paid, pages - self._played[product], pages)
                held.remove(unit)
                self._earn(product, -worth)
                for each in unit.purchases:
                    owed[each.receipt] += min(worth, each.cents)
                    worth -= min(worth, each.cents)
        for receipt, total in owed.items():
            sale = self._receipts[receipt]
            card = min(total, sale.card_cents)
            cash = min(nearest(total - card, 5), sale.cash_cents)
            sale.cash_cents, sale.card_cents = sale.cash_cents - cash, sale.card_cents - card
            self.take(payer, cash=-cash, card=-card, rounding=total - card - cash)
        self.seen["refunds"] += 1
        self._count_players()

    def bought(self, account: int, receipt: int, order: Order) -> None:
        cents = self._ring_up(receipt, order).total_cents
        self.books[f"player:{account}"] -= cents
        self.accounts["purchases_cents"] -= cents
        self._accounts[receipt] = account
        self.seen["sales on devices"] += 1
