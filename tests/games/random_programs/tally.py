"""The rules as a bookkeeper would work them from the settings, with none of the product's code."""

from datetime import timedelta
from fractions import Fraction
from math import ceil, inf

BALLS = range(1, 76)


def half_up(cents, rate_bp):
    return (cents * rate_bp + 5_000) // 10_000


def run_of_balls(game, day, drawn):
    """The calls, and for each number the call that covered it. 0 is before the first ball."""
    parity = {"odd": 1, "even": 0, "date_parity": day.day % 2}.get(game.free_numbers)
    digit = day.day % 10 if game.free_numbers == "date_digit" else None
    calls, covered = [], {n: 0 for n in BALLS if n % 2 == parity or n % 10 == digit}
    played = {n for n in BALLS if "BINGO"[(n - 1) // 15] in game.letters}
    for ball in drawn:
        if ball in covered or ball not in played:
            continue
        calls.append(ball)
        brought = [ball]
        if len(calls) == 1 and game.free_numbers == "first_ball_parity":
            brought += [n for n in BALLS if n % 2 == ball % 2]
        if len(calls) == game.wild_ball:
            brought += [n for n in played if n % 10 == ball % 10]
        for number in brought:
            covered.setdefault(number, len(calls))
    return calls, covered


def completed_on(face, ways, covered):
    """`ways` are lists of squares."""
    daubed = [min((covered.get(n, inf) for n in held), default=0) for held in face]
    return min(max(daubed[square] for square in way) for way in ways)


def prize(plan, sales_cents, calls):
    if plan.kind == "fixed":
        return plan.amount_cents
    if plan.kind == "tiers":
        in_time = [tier.amount_cents for tier in plan.tiers if len(calls) <= tier.within_calls]
        return max([*in_time, plan.amount_cents])
    if plan.kind == "share":
        cents = half_up(sales_cents, plan.share_bp)
    else:
        cents = plan.times_cents * calls[0 if plan.ball == "first" else -1] if calls else 0
    return max(plan.amount_cents, min(cents, plan.most_cents or inf))


def share(cents, winners, rules, level_bp=10_000):
    step = rules.share_step_cents
    return ceil(Fraction(cents * level_bp, winners * 10_000 * step)) * step


def with_bonus(cents, game, ball):
    for bonus in game.bonuses:
        if ball in bonus.balls:
            return cents * bonus.times + bonus.plus_cents
    return cents


class PotBook:
    """One pot that is played for at most once a week, on a Friday."""

    def __init__(self, plan):
        self.plan, self.put_in, self.paid = plan, plan.start_cents, 0
        self.unwon, self.days_at_cap, self.owes_play_off = 0, [], False

    @property
    def held(self):
        return self.put_in - self.paid

    @property
    def prize(self):
        return min(self.held, self.plan.cap_cents or inf)

    @property
    def at_cap(self):
        return self.prize == self.plan.cap_cents

    def add(self, cents):
        room = self.plan.cap_cents - self.held if self.plan.cap_cents else inf
        self.put_in += min(cents, max(room, 0)) if self.plan.at_cap == "stop" else cents

    def note_date(self, day):
        last_friday = (day + timedelta(weeks=1)).month != day.month
        self.owes_play_off |= bool(self.plan.play_offs) and last_friday

    def play(self, day, sales_cents):
        """Take tonight's share, and answer with the prize, the count and whether it must go."""
        plan = self.plan
        rises = {
            "never": 0,
            "each_session": self.unwon,
            "each_week": self.unwon,
            "every_n_sessions": self.unwon // plan.count_every,
            "each_session_at_cap": len(self.days_at_cap),
            "each_day_after_cap": (day - min(self.days_at_cap, default=day)).days,
        }[plan.count_moves]
        self.add(half_up(sales_cents, plan.share_bp) if plan.growth == "share" else 0)
        self.days_at_cap += [day] * self.at_cap
        goes_in = {"never": inf, "at_cap": 1, "session_at_cap": plan.must_go_session}[plan.must_go]
        must_go = self.owes_play_off or len(self.days_at_cap) >= goes_in
        return self.prize, min(plan.base_count + rises, 75), must_go

    def go_unwon(self):
        self.unwon += 1
        self.add(self.plan.step_cents if self.plan.growth == "step" else 0)

    def pay(self, unplayed_cents):
        self.paid += self.prize
        self.put_in += unplayed_cents
        self.put_in += max(self.plan.start_cents - self.held, 0)
        self.unwon, self.days_at_cap, self.owes_play_off = 0, [], False
