"""The tally is a second set of books, kept from what the robots are seen to do."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction

from demo.robots.witness import Order, Shout, Witness
from demo.simulation.arithmetic import nearest, package_prices, record_of, refund_of
from demo.simulation.attendance import Door
from demo.simulation.pots import TalliedPot
from demo.simulation.prizes import PrizeBoard
from demo.simulation.rulings import GameLog
from demo.simulation.turbo import CODE, TalliedTurbo, line_on
from games.models import Game, Part
from hall.staff.models import Staff
from sessions.models import BingoSession


@dataclass
class Receipt:
    """This is one sale.

    `units` is the price paid for each piece of paper still held, by product.
    """

    units: dict[str, list[int]]
    cash_cents: int
    card_cents: int
    rounding_cents: int


@dataclass
class TalliedSession:
    id: int
    name: str
    business_date: date
    board: PrizeBoard
    door: Door
    sales: Counter[str] = field(default_factory=Counter)  # By product, less voids and refunds.
    players: int = 0


class Tally(Witness):
    """This witness keeps the books. `books` is how much each ledger account should have risen."""

    def __init__(self, opening_books: Counter[str], pots: Iterable[TalliedPot]) -> None:
        self.opening_books = opening_books
        self.books: Counter[str] = Counter()
        self.pots = {pot.code: pot for pot in pots}
        self.sessions: list[TalliedSession] = []
        self.seen: Counter[str] = Counter()  # How often each thing happened.
        self.accounts: Counter[str] = Counter()  # What raised players' balances, by report key.
        self.faults: list[str] = []
        self._drawers: Counter[int] = Counter()
        self._slips: list[int] = []
        self._shouts: list[tuple[Shout, int]] = []

    @property
    def tonight(self) -> TalliedSession:
        return self.sessions[-1]

    def opened(self, session: BingoSession) -> None:
        board = PrizeBoard(session, self.pots, self.books, self.seen)
        self.sessions.append(
            TalliedSession(session.id, str(session), session.business_date, board, Door(session))
        )
        offers = list(session.offers.all())
        self._prices = {offer.code: offer.price_cents for offer in offers}
        self._regular_books = {offer.code for offer in offers if offer.kind == "regular_book"}
        self._packages = {package.code: package for package in session.packages}
        self._pages = Counter(code for game in session.games.all() for code in game.products)
        self._played: Counter[str] = Counter()
        self._receipts: dict[int, Receipt] = {}
        self._accounts: dict[int, int] = {}  # By receipt.
        self._turbo = TalliedTurbo(session, self.books, self.opening_books[f"pot:{CODE}"])
        self._rules = session.rules
        self._stopped: set[int] = set()  # The games whose pre-call was stopped by a bingo.
        self._ball_due: tuple[int, str] | None = None  # After how many balls, and why.

    def _earn(self, product: str, cents: int) -> None:
        self.tonight.sales[product] += cents
        self.books[f"sales:{product}"] += cents

    def _take(self, seller: Staff, *, cash: int, card: int = 0, rounding: int = 0) -> None:
        self._drawers[seller.id] += cash
        self.books.update(card=card, cash_rounding=rounding)

    def _count_players(self) -> None:
        held = (receipt.units for receipt in self._receipts.values())
        self.tonight.players = sum(any(map(units.get, self._regular_books)) for units in held)

    def floated(self, holder: Staff, cents: int) -> None:
        self._drawers[holder.id] += cents
        self.books["safe"] -= cents

    def sold(self, seller: Staff, receipt: int, order: Order) -> None:
        units = defaultdict(list, {c: [self._prices[c]] * n for c, n in order.items.items()})
        for code, count in order.packages.items():
            plan = self._packages[code]
            for product, each in package_prices(plan.items, plan.price_cents, self._prices).items():
                units[product] += each * count
        for product, prices in units.items():
            self._earn(product, sum(prices))
        due = sum(map(sum, units.values())) - order.card_cents
        cash = nearest(due, 5)
        self._receipts[receipt] = Receipt(units, cash, order.card_cents, cash - due)
        self._take(seller, cash=cash, card=order.card_cents, rounding=cash - due)
        self.seen["sales"] += 1
        if self.tonight.door.partial & units.keys():
            self.seen["partial-event sales"] += 1
        else:
            self._check_minimum(receipt, units)
        self._count_players()

    def _check_minimum(self, receipt: int, units: Mapping[str, list[int]]) -> None:
        """Note a fault if the sale is below the minimum. Each robot sale is a player's first."""
        spent = sum(map(sum, units.values()))
        if self._rules.minimum_counts == "regular_books":
            books = units.keys() & self._regular_books
            spent = sum(len(units[code]) * self._prices[code] for code in books)
        if spent < self._rules.minimum_purchase_cents:
            self.faults.append(f"{self.tonight.name}: receipt {receipt} is below the minimum.")

    def took_us_notes(self, seller: Staff, us_cents: int, rate_cents: int) -> None:
        """Book U.S. notes straight to the safe, which they reach when the drawer is counted."""
        worth = nearest(Fraction(us_cents * rate_cents, 100_00), 5)
        self._take(seller, cash=-worth)
        self.books["us_cash:safe"] += worth
        self.seen["sales in U.S. cash"] += 1

    def gave(self, receipt: int, product: str) -> None:
        self._receipts[receipt] = Receipt({product: [0]}, 0, 0, 0)
        self.seen["free books"] += 1
        self._count_players()

    def paid_door_prize(self, payer: Staff, cents: int) -> None:
        self._take(payer, cash=-cents)
        self.books["prizes:door_prizes"] += cents
        self.tonight.board.prizes["door_prizes"] += cents
        self.seen["door prizes"] += 1

    def voided(self, seller: Staff, receipt: int) -> None:
        sale = self._receipts.pop(receipt)
        for product, prices in sale.units.items():
            self._earn(product, -sum(prices))
        self._take(
            seller, cash=-sale.cash_cents, card=-sale.card_cents, rounding=-sale.rounding_cents
        )
        self.seen["voids"] += 1
        self._count_players()

    def sold_on_floor(self, seller: Staff, items: Mapping[str, int]) -> None:
        for product, count in items.items():
            self._earn(product, self._prices[product] * count)
            self._take(seller, cash=self._prices[product] * count)
        self.seen["floor reports"] += 1

    def refunded(self, payer: Staff, receipt: int, items: Mapping[str, int]) -> None:
        sale, total = self._receipts[receipt], 0
        for product, count in items.items():
            pages, held = self._pages[product], sorted(sale.units[product], reverse=True)
            unplayed = pages - self._played[product]
            worth = sum(refund_of(price, unplayed, pages) for price in held[:count])
            sale.units[product] = held[count:]
            self._earn(product, -worth)
            total += worth
        card = min(total, sale.card_cents)
        cash = min(nearest(total - card, 5), sale.cash_cents)
        sale.cash_cents, sale.card_cents = sale.cash_cents - cash, sale.card_cents - card
        self._take(payer, cash=-cash, card=-card, rounding=total - card - cash)
        self.seen["refunds"] += 1
        self._count_players()

    def drew_indicator(self, pot: str, ball: int) -> None:
        self.tonight.board.indicators[pot] = ball

    def started(self, game: Game) -> None:
        assert game.started_at
        held = (set(filter(each.units.get, each.units)) for each in self._receipts.values())
        players = self.tonight.door.players_at(game.started_at, held)
        resumed = game.precall_balls and game.id not in self._stopped
        waits = resumed and self._rules.ball_after_precall
        self._ball_due = (len(game.drawn), "balls after a pre-call") if waits else None
        self.tonight.board.lock(game, self.tonight.sales, players)
        self._game = GameLog(self.tonight.board, self.books)
        self._shouts = []
        self.seen["games"] += 1

    def stopped_precall(self, game: Game) -> None:
        self._stopped.add(game.id)
        self.seen["bingos in a pre-call"] += 1
        self.started(game)

    def miscalled(self) -> None:
        self.seen["miscalls"] += 1

    def shouted(self, shout: Shout, balls: Sequence[int]) -> None:
        self._shouts.append((shout, len(balls)))
        self.seen["shouts"] += 1

    def closed_part(self, game: Game, part: Part) -> None:
        slips = self._game.close(game, part, self._shouts)
        if slips is None:
            self.faults.append(f"{self.tonight.name}: {game.name} was closed with no winner.")
        for receipt, cents in (slips or {}).items():
            self._owe(receipt, cents)
        self._shouts = []
        self._check_ball_due(game, part)
        if game.status == Game.Status.FINISHED:
            self._played.update(self._used_up_by(game))

    def _used_up_by(self, game: Game) -> Sequence[str]:
        refundable = self._rules.bingo_in_precall == "stop_and_refund_unmarked_cards"
        return [] if refundable and game.id in self._stopped else game.products

    def _owe(self, receipt: int, cents: int) -> None:
        if account := self._accounts.get(receipt):
            self.books.update({f"player:{account}": cents, "prizes_owed": -cents})
            self.seen["wins on devices"] += 1
        else:
            self._slips.append(cents)

    def paid_everyone(self) -> None:
        self._game.paid = True

    def corrected(self, before: Sequence[int], after: Sequence[int]) -> None:
        changes = (
            at for at, (was, now) in enumerate(zip(before, after, strict=False)) if was != now
        )
        self._game.shift(next(changes, min(len(before), len(after))), len(after) - len(before))
        self.seen["corrections after a close"] += 1

    def found_bad(self, face_number: int) -> None:
        self._game.strike_out(face_number)
        self.seen["bad cards"] += 1

    def judged_again(self, game: Game) -> None:
        given = self._winnings()
        stays_over = self._game.judge_again(game)
        due = self._winnings()
        for winner in given.keys() | due.keys():
            self._settle(winner[-1], given.get(winner), due.get(winner))
        self._ball_due = None
        self.seen["new rulings"] += given != due
        if stays_over != (game.status == Game.Status.FINISHED):
            self.faults.append(f"{self.tonight.name}: {game.name} should not be {game.status}.")
        if not stays_over:
            self._played.subtract(self._used_up_by(game))
            self.seen["games reopened"] += 1

    def _winnings(self) -> Counter[tuple[int, int, int]]:
        """Return the game's winnings by part, close and receipt.

        A device is one player throughout a part, but a paper player counts as a new one at each
        close.
        """
        won: Counter[tuple[int, int, int]] = Counter()
        for turn, bingos in enumerate(self._game.heard):
            for receipt, cents in bingos.won.items():
                won[bingos.part.id, 0 if receipt in self._accounts else turn, receipt] += cents
        return won

    def _settle(self, receipt: int, given: int | None, due: int | None) -> None:
        """Rewrite a slip that is unpaid. What was paid and is not due is the hall's loss."""
        if given is not None and self._game.paid:
            short = (due or 0) - given
            if short > 0:
                self._owe(receipt, short)
            else:
                self.books.update(errors=-short, prizes_owed=-short)
                self.seen["prizes paid in error"] += short < 0
            return
        if given is not None:
            self._slips.remove(given)
        if due is not None:
            self._owe(receipt, due)

    def _check_ball_due(self, game: Game, part: Part) -> None:
        balls = len(game.drawn)
        if self._ball_due and len(record_of(game.drawn, game.wild_ball)) < 75:
            before, why = self._ball_due
            self.seen[why] += 1
            if balls <= before:
                self.faults.append(f"{self.tonight.name}: {game.name} was won with a ball due.")
        consolation = self.tonight.board.carry_on(part) == "consolation"
        waits = self._rules.ball_before_consolation and consolation
        self._ball_due = (balls, "balls before a consolation") if waits else None

    def _hand_over(self, cents: int) -> None:
        if cents in self.tonight.board.goods:
            self.tonight.board.goods.remove(cents)
        else:
            self.faults.append(f"{self.tonight.name}: nobody won the goods that were handed over.")
        self.books["merchandise"] += cents
        self.seen["prizes in goods"] += 1

    def paid(
        self, payer: Staff, cents: int, *, withheld_cents: int, by_cheque: bool, in_goods: int = 0
    ) -> None:
        if cents in self._slips:
            self._slips.remove(cents)
        else:
            self.faults.append(f"{self.tonight.name}: nobody won the {cents}¢ that was paid.")
        if in_goods:
            self._hand_over(in_goods)
        due = cents - withheld_cents - in_goods
        self.books.update(prizes_owed=-cents, withheld=withheld_cents)
        if by_cheque:
            self.books["bank"] -= due
        else:
            self._take(payer, cash=-nearest(due, 5), rounding=due - nearest(due, 5))
        self.seen["prizes"] += 1

    def deposited(self, taker: Staff, account: int, *, cash: int, card: int) -> None:
        self._take(taker, cash=cash, card=card)
        self.books[f"player:{account}"] += cash + card
        self.accounts["deposits_cents"] += cash + card
        self.seen["deposits"] += 1

    def bought(self, account: int, receipt: int, order: Order) -> None:
        units = {code: [self._prices[code]] * count for code, count in order.items.items()}
        for product, prices in units.items():
            self._earn(product, sum(prices))
            self.books[f"player:{account}"] -= sum(prices)
            self.accounts["purchases_cents"] -= sum(prices)
        self._receipts[receipt], self._accounts[receipt] = Receipt(units, 0, 0, 0), account
        self.seen["sales on devices"] += 1
        self._count_players()

    def played_instant_game(self, account: int, cents: int) -> None:
        self.books.update({f"player:{account}": -cents, "instant_games": cents})
        self.accounts["instant_games_cents"] -= cents

    def kept_from_balance(self, account: int, cents: int) -> None:
        self.books.update({f"player:{account}": -cents, "prizes_owed": cents})
        self._slips.append(cents)

    def cashed_out(self, payer: Staff, account: int) -> None:
        cents = self.opening_books[f"player:{account}"] + self.books[f"player:{account}"]
        self.books[f"player:{account}"] -= cents
        self._take(payer, cash=-nearest(cents, 5), rounding=cents - nearest(cents, 5))
        self.accounts["cashed_out_cents"] -= cents
        self.seen["cash-outs"] += 1

    def bought_turbo(self, account: int, games: Sequence[int], cards: int) -> None:
        self._earn(CODE, self._turbo.sell(account, games, cards))

    def claimed_turbo(
        self, game: int, account: int, card: Sequence[Sequence[int]], balls: Sequence[int]
    ) -> None:
        if call := line_on(card, balls):
            self._turbo.claim(game, account, call)
        else:
            self.faults.append(f"{self.tonight.name}: Turbo was claimed with no line.")

    def closed_turbo(self, game: int) -> None:
        self.tonight.board.prizes[CODE] += self._turbo.close(game)
        if self._turbo.pot_won:
            self.tonight.board.pots_won[CODE] = self._turbo.pot_won
        self.seen["Turbo games"] += 1

    def ended(self) -> None:
        self._earn(CODE, -self._turbo.refund_the_rest())

    def counted(self, holder: Staff, cents: int) -> None:
        self.books["safe"] += cents
        self.books[f"over_short:{holder.id}"] += self._drawers.pop(holder.id, 0) - cents

    def banked(self, cents: int) -> None:
        self.books.update(safe=-cents, bank=cents)
