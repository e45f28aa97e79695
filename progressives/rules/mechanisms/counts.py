"""These are the ways in which a pot's count moves. It is the call by which the pot must be won."""

import calendar
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import ClassVar

from core.kinds import Kinds
from progressives.rules.mechanisms.base import Mechanism
from progressives.rules.state import Occasion, PotState

MAX_COUNT = 75


class Counting(Mechanism):
    # A stored count is one of the pot's figures, which a manager can enter.
    is_stored: ClassVar[bool] = False
    # Such a count is worked out from the cap date, so that a missed job cannot change a prize.
    follows_cap_date: ClassVar[bool] = False
    needs_cap: ClassVar[bool] = False
    # It keeps a tally of the sessions since it last rose, which a manager can enter too.
    tallies_sessions: ClassVar[bool] = False

    @property
    def moves(self) -> bool:
        return self.is_stored or self.follows_cap_date

    def count_for(self, state: PotState, on: Occasion) -> int:
        """Return the count that a session plays at."""
        return state.count if self.is_stored else self.plan.base_count

    def after_unwon(self, state: PotState, day: date) -> PotState:
        """Return the figures after a session that completes the game with no winner.

        `state` holds what that session played for.
        """
        return state

    def raised(self, count: int, times: int = 1) -> int:
        return min(count + times * self.plan.count_step, MAX_COUNT)

    def rises(self, when: str = "") -> str:
        return f"the count rises by {self.plan.count_step}{when}, to at most {MAX_COUNT}"

    def faults(self) -> Iterator[str]:
        if self.needs_cap and self.plan.cap_cents is None:
            yield "A count that rises after the cap needs a cap."

    def sentence(self, closed_days_count: bool) -> str:
        """Give the rule for the pot's summary, if there is anything to say."""
        return ""


COUNTS: Kinds[Counting] = Kinds()


@COUNTS.add
class FixedCount(Counting):
    key = "never"
    title = "It stays"
    meaning = "The same count in every session."


@COUNTS.add
class RisesEachSession(Counting):
    key = "each_session"
    title = "Up each session"
    meaning = "After each session in which nobody wins the pot."
    settings = ("count_step",)
    is_stored = True

    def after_unwon(self, state: PotState, day: date) -> PotState:
        return replace(state, count=self.raised(state.count))

    def sentence(self, closed_days_count: bool) -> str:
        return f"After each session that it is not won, {self.rises()}."


@COUNTS.add
class RisesEverySoManySessions(Counting):
    key = "every_n_sessions"
    title = "Up every few sessions"
    meaning = "After every second one, say, in which nobody wins."
    settings = ("count_step", "count_every")
    is_stored = True
    tallies_sessions = True

    def after_unwon(self, state: PotState, day: date) -> PotState:
        if state.unwon_sessions + 1 < self.plan.count_every:
            return replace(state, unwon_sessions=state.unwon_sessions + 1)
        return replace(state, count=self.raised(state.count), unwon_sessions=0)

    def sentence(self, closed_days_count: bool) -> str:
        every = self.plan.count_every
        sessions = "each session" if every == 1 else f"every {every} sessions"
        return f"After {sessions} that it is not won, {self.rises()}."


@COUNTS.add
class RisesEachWeek(Counting):
    key = "each_week"
    title = "Up each week"
    meaning = "All of a week's sessions play at one count."
    settings = ("count_step", "week_starts_on")
    is_stored = True

    def _week(self, day: date) -> int:
        return (day.toordinal() - 1 - self.plan.week_starts_on) // 7  # Day 1 was a Monday.

    def count_for(self, state: PotState, on: Occasion) -> int:
        new_week = state.unwon_on and self._week(on.day) > self._week(state.unwon_on)
        return self.raised(state.count) if new_week else state.count

    def after_unwon(self, state: PotState, day: date) -> PotState:
        latest = max(day, state.unwon_on or day)
        return replace(state, count=self.count_for(state, Occasion(day)), unwon_on=latest)

    def sentence(self, closed_days_count: bool) -> str:
        when = f" from {calendar.day_name[self.plan.week_starts_on]}"
        return f"After each week in which it is played for and not won, {self.rises(when)}."


@COUNTS.add
class RisesEachDayAtCap(Counting):
    key = "each_day_after_cap"
    title = "Up each day at the cap"
    meaning = "Once the pot has stopped growing."
    settings = ("count_step",)
    follows_cap_date = True
    needs_cap = True

    def count_for(self, state: PotState, on: Occasion) -> int:
        days = 0 if state.capped_on is None else max(on.days_since_cap, 0)
        return self.raised(self.plan.base_count, days)

    def sentence(self, closed_days_count: bool) -> str:
        day = "calendar day" if closed_days_count else "day that the hall is open"
        return f"Once it has been played for at its cap, {self.rises(f' each {day}')}."


@COUNTS.add
class RisesEachSessionAtCap(Counting):
    key = "each_session_at_cap"
    title = "Up each session at the cap"
    meaning = "After each one that plays for the capped prize."
    settings = ("count_step",)
    is_stored = True
    needs_cap = True

    def after_unwon(self, state: PotState, day: date) -> PotState:
        capped = self.plan.is_capped(state.balance_cents)
        return replace(state, count=self.raised(state.count)) if capped else state

    def sentence(self, closed_days_count: bool) -> str:
        return f"After each session that plays for it at its cap with no winner, {self.rises()}."
