"""Years of sessions on the pure rules, checked against a tally that is kept apart from them."""

from datetime import date, timedelta
from random import Random

import pytest

from progressives.rules import money
from progressives.rules.plan import PotPlan
from progressives.rules.standard import POTS
from progressives.rules.state import Occasion
from progressives.rules.summary import summarize

FIRST_DAY = date(2027, 1, 1)


def random_plan(rng):
    while True:
        try:
            return PotPlan(
                code="pot",
                name="Pot",
                growth=rng.choice(["share", "step", "none"]),
                product="paper",
                share_bp=rng.randint(1, 10_000),
                step_cents=rng.randint(1, 300_00),
                start_cents=rng.choice([0, rng.randint(1, 2_000_00)]),
                minimum_cents=rng.choice([0, rng.randint(1, 500_00)]),
                cap_cents=rng.choice([None, rng.randint(1, 6_000_00)]),
                at_cap=rng.choice(["stop", "seed", "must_go"]),
                must_go_pays=rng.choice(["whole", "cap"]),
                won_by=rng.choice(["within_count", "on_count", "lucky_number"]),
                base_count=rng.randint(1, 75),
                count_moves=rng.choice(["never", "each_session", "each_day_after_cap"]),
                count_step=rng.randint(1, 10),
                after_win=rng.choice(["pay_both", "pot_only", "carry_on", "seed_next"]),
            )
        except ValueError:
            continue


class Tally:
    """What has gone in and come out, worked from the settings alone."""

    def __init__(self, plan):
        self.plan, self.put_in, self.paid = plan, plan.start_cents, 0

    @property
    def held(self):
        return self.put_in - self.paid

    def add(self, cents):
        if self.plan.cap_cents and self.plan.at_cap == "stop":
            cents = min(cents, max(self.plan.cap_cents - self.held, 0))
        self.put_in += cents

    def prize(self):
        plan = self.plan
        limited = plan.cap_cents and (plan.at_cap != "must_go" or plan.must_go_pays == "cap")
        return max(min(self.held, plan.cap_cents) if limited else self.held, plan.minimum_cents)

    def pay(self, unplayed):
        prize = self.prize()
        self.put_in += max(prize - self.held, 0) + unplayed
        self.paid += prize
        self.put_in += max(self.plan.start_cents - self.held, 0)


def play_session(plan, state, tally, day, rng, odds):
    sales = rng.randint(0, 800_00)
    share = money.share_from(plan, sales)
    days = (day - state.capped_on).days if state.capped_on else 0
    stake = money.stake(plan, state, share_cents=share, on=Occasion(day, days))
    changes = [money.complete(plan, state, share_cents=share, on=day)]
    tally.add((sales * plan.share_bp + 5_000) // 10_000 if plan.growth == "share" else 0)
    assert stake.prize_cents == tally.prize()
    assert plan.base_count <= stake.count <= 75
    if stake.must_go or rng.random() < odds:
        unplayed = sales // 2 if plan.after_win == "seed_next" else 0
        won = money.win(
            plan, changes[0].state, prize_cents=stake.prize_cents, unplayed_cents=unplayed
        )
        assert (won.state.count, won.state.capped_on) == (plan.base_count, None)
        tally.pay(unplayed)
        return [*changes, won]
    tally.add(plan.step_cents if plan.growth == "step" else 0)
    return [*changes, money.go_unwon(plan, changes[0].state, on=day)]


def play_years(plan, rng, years):
    state, tally = money.new_pot(plan), Tally(plan)
    put_in, paid, highest_count = plan.start_cents, 0, 0
    for days in range(365 * years):
        odds = 0 if days % 365 < 120 else 0.03  # A drought each year drives it to its limits.
        for _ in range(rng.choice([0, 2, 4])):
            day = FIRST_DAY + timedelta(days=days)
            for change in play_session(plan, state, tally, day, rng, odds):
                state = change.state
                assert min(state.balance_cents, state.seed_cents, change.added_cents) >= 0
                assert state.count <= 75
                put_in += change.added_cents + change.guarantee_cents
                paid += change.paid_cents
            assert (put_in, paid) == (tally.put_in, tally.paid)
            assert put_in == state.balance_cents + state.seed_cents + paid
            since = (day - state.capped_on).days if state.capped_on else 0
            highest_count = max(highest_count, plan.counting.count_for(state, Occasion(day, since)))
    return paid, highest_count


@pytest.mark.parametrize("plan", POTS, ids=lambda plan: plan.code)
def test_each_cent_of_a_sample_pot_is_in_the_pot_its_seed_or_a_prize(plan):
    paid, highest_count = play_years(plan, Random(plan.code), years=5)
    assert paid > 0
    assert highest_count == (plan.base_count if plan.count_moves == "never" else 75)


@pytest.mark.parametrize("seed", range(4))
def test_so_it_is_under_any_settings(seed):
    rng = Random(seed)
    for _ in range(15):
        plan = random_plan(rng)
        play_years(plan, rng, years=2)
        assert all(sentence.endswith(".") for sentence in summarize(plan))
