"""The ways in which a pot's count moves. The count is the call by which the pot must be won."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar

from core.kinds import Kinds
from progressives.rules.mechanisms.base import Mechanism

if TYPE_CHECKING:
    from progressives.rules.money import PotState

MAX_COUNT = 75


class Counting(Mechanism):
    # A stored count is one of the pot's figures, which a manager can enter.
    is_stored: ClassVar[bool] = False
    # Such a count is worked out from the cap date, so that a missed job cannot change a prize.
    follows_cap_date: ClassVar[bool] = False

    @property
    def moves(self) -> bool:
        return self.is_stored or self.follows_cap_date

    def count_for(self, state: "PotState", days_since_cap: int) -> int:
        """Return the count that a session plays at."""
        return self.plan.base_count

    def after_unwon(self, count: int) -> int:
        """Return the count to store after a session in which nobody wins the pot."""
        return count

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
    is_stored = True

    def count_for(self, state: "PotState", days_since_cap: int) -> int:
        return state.count

    def after_unwon(self, count: int) -> int:
        return min(count + self.plan.count_step, MAX_COUNT)

    def sentence(self, closed_days_count: bool) -> str:
        return (
            f"After each session that it is not won, the count rises by {self.plan.count_step}, "
            f"to at most {MAX_COUNT}."
        )


@COUNTS.add
class RisesEachDayAtCap(Counting):
    key = "each_day_after_cap"
    title = "Up each day at the cap"
    meaning = "Once the pot has stopped growing."
    follows_cap_date = True

    def count_for(self, state: "PotState", days_since_cap: int) -> int:
        steps = 0 if state.capped_on is None else max(days_since_cap, 0)
        return min(self.plan.base_count + steps * self.plan.count_step, MAX_COUNT)

    def faults(self) -> Iterator[str]:
        if self.plan.cap_cents is None:
            yield "A count that rises after the cap needs a cap."

    def sentence(self, closed_days_count: bool) -> str:
        day = "calendar day" if closed_days_count else "day that the hall is open"
        return (
            f"Once it has been played for at its cap, the count rises by {self.plan.count_step} "
            f"each {day}, to at most {MAX_COUNT}."
        )
