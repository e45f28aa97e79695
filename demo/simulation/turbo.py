"""This module keeps the tally of one session's Turbo Challenge."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from demo.simulation.arithmetic import percentage, share_each
from demo.simulation.play_offs import days_reached
from demo.simulation.pots import Stake, TalliedPot
from progressives.models import Pot
from sessions.models import BingoSession

CODE = "turbo_challenge"
ROWS = [range(first, first + 5) for first in range(0, 25, 5)]
LINES = [*ROWS, *(range(first, 25, 5) for first in range(5)), range(0, 25, 6), range(4, 21, 4)]


def line_on(squares: Sequence[Sequence[int]], balls: Sequence[int]) -> int | None:
    """Return the call on which the card first had a line, or None."""
    for call in range(len(balls) + 1):
        if any(all(set(squares[at]) <= set(balls[:call]) for at in line) for line in LINES):
            return call
    return None


class TalliedTurbo:
    def __init__(
        self, session: BingoSession, books: Counter[str], pots: dict[str, TalliedPot]
    ) -> None:
        self._session, self._house, self._books, self._pots = session, session.rules, books, pots
        self._counted_at_cap = False
        self.pot_won = 0
        # For each game that has not been won: what each account paid, and the lines claimed.
        self._paid: defaultdict[int, Counter[int]] = defaultdict(Counter)
        self._lines: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)

    def sell(self, account: int, games: Sequence[int], cards: int) -> int:
        each = cards * self._house.turbo_price_cents
        for game in games:
            self._paid[game][account] += each
        self._books[f"player:{account}"] -= each * len(games)
        return each * len(games)

    def claim(self, game: int, account: int, call: int) -> None:
        self._lines[game].append((account, call))

    def close(self, game: int) -> int:
        """Share out a game's prize and any pot that was won, and return the game's own prize."""
        sales, lines, house = self._paid.pop(game).total(), self._lines.pop(game), self._house
        prize = percentage(sales, house.turbo_prize_bp)
        self._books[f"prizes:{CODE}"] += prize
        self._share(prize, [account for account, _ in lines])
        if row := Pot.objects.filter(code=CODE).first():
            self._play_for_pot(row.plan, percentage(sales, house.turbo_pot_bp), lines)
        return prize

    def _play_for_pot(self, terms: Any, share: int, lines: list[tuple[int, int]]) -> None:
        pot = self._pots.setdefault(CODE, TalliedPot.new(CODE, terms.base_count))
        day = self._session.business_date
        if self._counted_at_cap:  # A session counts once, however many games it plays there.
            pot.capped_sessions -= 1
            pot.capped_on = pot.capped_on if pot.capped_sessions else None
        since = pot.played_off_on or day
        reached = (d for rule in terms.play_offs for d in days_reached(rule, since, self._session))
        play_off = max(reached, default=None)
        stake = Stake(pot, terms, day, (), Counter(), self._books, play_off, share)
        stake.complete()
        count = self._house.turbo_pot_count
        winners = [account for account, call in lines if stake.must_go or call <= count]
        if winners and stake.prize_cents:
            self.pot_won += stake.prize_cents
            self._share(stake.win(), winners)
        self._counted_at_cap = bool(pot.capped_sessions)

    def _share(self, cents: int, accounts: list[int]) -> None:
        shares = accounts if self._house.divide_by == "face" else list(set(accounts))
        each = share_each(cents, len(shares), self._house.share_step_cents)
        each = each and max(each, self._house.minimum_share_cents)
        for account in shares:
            self._books[f"player:{account}"] += each
        self._books["share_rounding"] += each * len(shares) - cents

    def refund_the_rest(self) -> int:
        owed = sum(self._paid.values(), Counter())
        self._books.update({f"player:{account}": cents for account, cents in owed.items()})
        self._paid.clear()
        return owed.total()
