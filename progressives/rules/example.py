"""The pot's form shows a worked example, which is played out by the real rules."""

from collections.abc import Iterator
from datetime import date, timedelta

from core.money import spoken_dollars
from progressives.rules import money
from progressives.rules.plan import PotPlan
from progressives.rules.state import Occasion

SALES_CENTS = 500_00
FIRST_SHOWN = 3
MOST_SESSIONS = 520


def _new_build(plan: PotPlan) -> Iterator[tuple[money.Stake, bool]]:
    """Yield each weekly session's stake while nobody wins, and whether that is the capped prize."""
    state, share = money.new_pot(plan), money.share_from(plan, SALES_CENTS)
    for week in range(MOST_SESSIONS):
        day = date.min + timedelta(weeks=week)
        on = Occasion(day, (day - (state.capped_on or day)).days)
        stake = money.stake(plan, state, share_cents=share, on=on)
        state = money.complete(plan, state, share_cents=share, on=day).state
        yield stake, money.is_capped(plan, state)
        state = money.go_unwon(plan, state, on=day).state


def worked_example(plan: PotPlan) -> list[str]:
    """Word a new pot's first sessions, and those in which it reaches its cap and must go."""
    if not plan.on_bingo:
        return []
    sales = f", {spoken_dollars(SALES_CENTS)} of sales in each" * plan.growing.follows_sales
    aside = ", play-offs aside" if plan.play_offs else ""
    lines = [f"With one session a week{sales} and no winner{aside}:"]
    sessions_at_cap = 0
    for number, (stake, capped) in enumerate(_new_build(plan), start=1):
        sessions_at_cap += capped
        if number <= FIRST_SHOWN or stake.must_go or sessions_at_cap in (1, 2):
            terms = f" {plan.wording.posted.format(count=stake.count)}" if plan.counted else ""
            terms = ", and it must go" if stake.must_go else terms + ", at its cap" * capped
            lines.append(f"Session {number} plays for {spoken_dollars(stake.prize_cents)}{terms}.")
        if stake.must_go:
            break
    return lines
