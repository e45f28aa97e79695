"""This module keeps the tally's pots."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from demo.simulation.arithmetic import percentage


@dataclass
class TalliedPot:
    code: str
    balance_cents: int
    seed_cents: int
    count: int
    capped_on: date | None
    capped_sessions: int
    unwon_sessions: int
    unwon_on: date | None
    played_off_on: date | None

    @classmethod
    def new(cls, code: str, count: int) -> "TalliedPot":
        """Return the pot that a side game makes for itself while the tally is being kept."""
        return cls(code, 0, 0, count, None, 0, 0, None, None)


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
        play_off: date | None,
        side_share: int = 0,
    ) -> None:
        """Fix the prize and the count. `closed_days` are earlier days that raise no count.

        A side game has a stake for each of its games, and gives that game's share.
        """
        self.pot, self.terms, self._day, self._books = pot, terms, day, books
        self._closed_days = closed_days
        grows = terms.growth == "share"
        sold = max(sum(sales[code] for code in {terms.product, *terms.more_products}), 0)
        self._share = percentage(sold, terms.share_bp) if grows else side_share
        self._play_off = (
            play_off if play_off and play_off > (pot.played_off_on or date.min) else None
        )
        self.opened_at_cap = self._is_capped(pot.balance_cents)
        held = pot.balance_cents + self._room_for(self._share)
        self._at_cap = self._is_capped(held)
        # A cap date from a hall's old books stands for one session.
        self._session_at_cap = max(pot.capped_sessions, bool(pot.capped_on)) + 1
        overflows = terms.at_cap == "must_go" and self._at_cap
        goes_in = {"at_cap": 1, "session_at_cap": terms.must_go_session}.get(terms.must_go)
        has_waited = self._at_cap and goes_in and self._session_at_cap >= goes_in
        self.must_go = bool(overflows or has_waited or self._play_off)
        paid = terms.cap_cents if overflows and terms.must_go_pays == "cap" else held
        self.prize_cents: int = max(paid, terms.minimum_cents)
        self.count = self._count_tonight()
        self.won = self._completed = False

    def _is_capped(self, cents: int) -> bool:
        return self.terms.cap_cents is not None and cents >= self.terms.cap_cents

    def _count_tonight(self) -> int:
        pot, terms = self.pot, self.terms
        if terms.count_moves == "each_week":
            week_began = self._day - timedelta((self._day.weekday() - terms.week_starts_on) % 7)
            rises = pot.unwon_on is not None and pot.unwon_on < week_began
            return int(min(pot.count + rises * terms.count_step, 75))
        if terms.count_moves in ("each_session", "every_n_sessions", "each_session_at_cap"):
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
        if self._at_cap:
            self.pot.capped_on = self.pot.capped_on or self._day
            self.pot.capped_sessions = self._session_at_cap

    def end(self) -> None:
        """Move the pot on for the next session, if this one completed its game and nobody won."""
        if self.won or not self._completed:
            return
        pot, terms = self.pot, self.terms
        if terms.growth == "step":
            self._fund(terms.step_cents)
        if terms.count_moves == "every_n_sessions":
            pot.unwon_sessions = min(pot.unwon_sessions + 1, terms.count_every) % terms.count_every
        elif terms.count_moves == "each_week":
            pot.count, pot.unwon_on = self.count, self._day
        rises = {
            "each_session": True,
            "every_n_sessions": pot.unwon_sessions == 0,
            "each_session_at_cap": self._at_cap,
        }
        if rises.get(terms.count_moves):
            pot.count = min(pot.count + terms.count_step, 75)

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
        pot.count, pot.capped_on, pot.capped_sessions = terms.base_count, None, 0
        pot.unwon_sessions, pot.unwon_on = 0, None
        pot.played_off_on = self._play_off or pot.played_off_on
        return self.prize_cents
