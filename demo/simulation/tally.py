"""The tally is a second set of books, kept from what the robots are seen to do.

It is built up by job: `books`, `selling` and `playing`, and here players' accounts and Turbo.
The money that is not bingo's is in `money`.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from demo.simulation.arithmetic import nearest
from demo.simulation.money.tally import MoneyTally
from demo.simulation.playing import Playing
from demo.simulation.pots import TalliedPot
from demo.simulation.turbo import CODE, TalliedTurbo, line_on
from hall.staff.models import Staff
from sessions.models import BingoSession


class Tally(Playing):
    money: MoneyTally

    def __init__(self, opening_books: Counter[str], pots: Iterable[TalliedPot]) -> None:
        super().__init__(opening_books, pots)
        self.money = MoneyTally(self)

    def opened(self, session: BingoSession) -> None:
        self.money.opened(session)
        super().opened(session)
        self._turbo = TalliedTurbo(session, self.books, self.pots)

    def deposited(self, taker: Staff, account: int, *, cash: int, card: int) -> None:
        self.take(taker, cash=cash, card=card)
        self.books[f"player:{account}"] += cash + card
        self.accounts["deposits_cents"] += cash + card
        self.seen["deposits"] += 1

    def played_instant_game(self, account: int, cents: int) -> None:
        self.books.update({f"player:{account}": -cents, "instant_games": cents})
        self.accounts["instant_games_cents"] -= cents

    def kept_from_balance(self, account: int, cents: int) -> None:
        self.books.update({f"player:{account}": -cents, "prizes_owed": cents})
        self.slips.append(cents)

    def cashed_out(self, payer: Staff, account: int) -> None:
        cents = self.opening_books[f"player:{account}"] + self.books[f"player:{account}"]
        self.books[f"player:{account}"] -= cents
        self.take(payer, cash=-nearest(cents, 5), rounding=cents - nearest(cents, 5))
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
            self._fault("Turbo was claimed with no line.")

    def closed_turbo(self, game: int) -> None:
        self.tonight.board.prizes[CODE] += self._turbo.close(game)
        if self._turbo.pot_won:
            self.tonight.board.pots_won[CODE] = self._turbo.pot_won
        self.seen["Turbo games"] += 1

    def ended(self) -> None:
        super().ended()
        self._earn(CODE, -self._turbo.refund_the_rest())
