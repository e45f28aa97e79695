"""This module keeps the tally's pots."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from demo.simulation.arithmetic import percentage


@dataclass
class TalliedPot:
    code: str
    balance_cents: int
    seed_cents: int
    count: int
    capped_on: date | None


class Stake:
    """A stake is one pot in one session, from the moment that its first game starts."""

    def __init__(
        self,
        pot: TalliedPot,
        terms: Any,
        day: date,
        closed_days: Sequence[date],
        sales: Counter[str],
        books: Counter[str],
    ) -> None:
        """Fix the prize and the count. `closed_days` are earlier days that raise no count."""
        self.pot, self.terms, self._day, self._books = pot, terms, day, books
        self._closed_days = closed_days
        grows = terms.growth == "share"
        self._share = percentage(sales[terms.product], terms.share_bp) if grows else 0
        held = pot.balance_cents + self._room_for(self._share)
        self.must_go = terms.at_cap == "must_go" and held >= terms.cap_cents
        paid = terms.cap_cents if self.must_go and terms.must_go_pays == "cap" else held
        self.prize_cents: int = max(paid, terms.minimum_cents)
        self.count = self._count_tonight()
        self.won = self._completed = False

    def _count_tonight(self) -> int:
        pot, terms = self.pot, self.terms
        if terms.count_moves == "each_session":
            return pot.count
        daily = terms.count_moves == "each_day_after_cap"
        days = 0
        if daily and (capped := pot.capped_on):
            closed = sum(capped < each for each in self._closed_days)
            days = max((self._day - capped).days - closed, 0)
        return int(min(terms.base_count + days * terms.count_step, 75))

    def _room_for(self, cents: int) -> int:
        if self.terms.cap_cents is None or self.terms.at_cap == "must_go":
            return cents
        return int(max(min(cents, self.terms.cap_cents - self.pot.balance_cents), 0))

    def _change(self, *, balance: int = 0, seed: int = 0) -> None:
        self.pot.balance_cents += balance
        self.pot.seed_cents += seed
        self._books.update({f"pot:{self.pot.code}": balance, f"seed:{self.pot.code}": seed})

    def _fund(self, cents: int) -> None:
        to_pot = self._room_for(cents)
        to_seed = cents - to_pot if self.terms.at_cap == "seed" else 0
        self._change(balance=to_pot, seed=to_seed)
        self._books[f"pot_funding:{self.pot.code}"] += to_pot + to_seed

    def complete(self) -> None:
        if self._completed:
            return
        self._completed = True
        self._fund(self._share)
        cap = self.terms.cap_cents
        if cap and self.pot.balance_cents >= cap:
            self.pot.capped_on = self.pot.capped_on or self._day

    def go_unwon(self) -> None:
        if self.terms.growth == "step":
            self._fund(self.terms.step_cents)
        if self.terms.count_moves == "each_session":
            self.pot.count = min(self.pot.count + self.terms.count_step, 75)

    def win(self, unplayed_consolation: int = 0) -> int:
        pot, terms = self.pot, self.terms
        if self.won:
            self._books[f"guarantees:{pot.code}"] += terms.minimum_cents
            return int(terms.minimum_cents)
        self.won = True
        from_pot = min(self.prize_cents, pot.balance_cents)
        self._books[f"guarantees:{pot.code}"] += self.prize_cents - from_pot
        self._change(balance=-from_pot)
        from_seed = self._room_for(pot.seed_cents)
        self._change(balance=from_seed, seed=-from_seed)
        self._fund(unplayed_consolation)
        self._fund(max(terms.start_cents - pot.balance_cents, 0))
        pot.count, pot.capped_on = terms.base_count, None
        return self.prize_cents
