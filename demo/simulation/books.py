"""These are the books that every part of the tally writes in, and the cash behind them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from demo.robots.witness import Witness
from demo.simulation.attendance import Door
from demo.simulation.pots import TalliedPot
from demo.simulation.prizes import PrizeBoard
from demo.simulation.side_prizes import SideBoard
from hall.staff.models import Staff
from sessions.models import BingoSession


@dataclass
class TalliedSession:
    id: int
    name: str
    business_date: date
    board: PrizeBoard
    side: SideBoard
    door: Door
    sales: Counter[str] = field(default_factory=Counter)  # By product, less voids and refunds.
    players: int = 0

    @property
    def prizes(self) -> Counter[str]:
        prizes = self.board.prizes.copy()
        prizes.update(self.side.prizes)
        return prizes


class Books(Witness):
    """`books` is how much each ledger account should have risen."""

    def __init__(self, opening_books: Counter[str], pots: Iterable[TalliedPot]) -> None:
        self.opening_books = opening_books
        self.books: Counter[str] = Counter()
        self.pots = {pot.code: pot for pot in pots}
        self.sessions: list[TalliedSession] = []
        self.seen: Counter[str] = Counter()  # How often each thing happened.
        self.accounts: Counter[str] = Counter()  # What raised players' balances, by report key.
        self.faults: list[str] = []
        self._drawers: Counter[int] = Counter()
        self.slips: list[int] = []

    @property
    def tonight(self) -> TalliedSession:
        return self.sessions[-1]

    def opened(self, session: BingoSession) -> None:
        self._rules = session.rules
        self._accounts: dict[int, int] = {}  # By receipt.
        self._played: Counter[str] = Counter()  # Each product's finished games.
        board = PrizeBoard(session, self.pots, self.books, self.seen)
        side = SideBoard(self.books, self.seen, self.slips, self._accounts, self._owe)
        self.sessions.append(
            TalliedSession(
                session.id, str(session), session.business_date, board, side, Door(session)
            )
        )

    def _fault(self, what: str) -> None:
        self.faults.append(f"{self.tonight.name}: {what}")

    def _earn(self, product: str, cents: int) -> None:
        self.tonight.sales[product] += cents
        self.books[f"sales:{product}"] += cents

    def take(self, seller: Staff, *, cash: int, card: int = 0, rounding: int = 0) -> None:
        self._drawers[seller.id] += cash
        self.books.update(card=card, cash_rounding=rounding)

    def _owe(self, receipt: int | None, cents: int) -> None:
        if account := self._accounts.get(receipt or 0):
            self.books.update({f"player:{account}": cents, "prizes_owed": -cents})
            self.seen["wins on devices"] += 1
        else:
            self.slips.append(cents)

    def floated(self, holder: Staff, cents: int) -> None:
        self._drawers[holder.id] += cents
        self.books["safe"] -= cents

    def counted(self, holder: Staff, cents: int) -> None:
        self.books["safe"] += cents
        self.books[f"over_short:{holder.id}"] += self._drawers.pop(holder.id, 0) - cents

    def banked(self, cents: int) -> None:
        self.books.update(safe=-cents, bank=cents)
