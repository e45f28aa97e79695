"""This is the tally's own reading of each kind of prize, and of bonus balls."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from demo.simulation.arithmetic import percentage
from games.models import Game


def _within_limits(plan: Any, cents: int) -> int:
    return int(max(plan.amount_cents, min(cents, plan.most_cents) if plan.most_cents else cents))


def at_the_start(plan: Any, sales: int, players: int, seen: Counter[str]) -> int:
    """Return a prize as its game starts. Where the balls decide it, this is the most."""
    match plan.kind:
        case "share":
            share = percentage(sales, plan.share_bp)
            cents = _within_limits(plan, share)
            if cents != share:
                seen["guarantees met" if cents > share else "shares at their most"] += 1
            return cents
        case "attendance":
            seen["prizes by attendance"] += 1
            steps = [(step.from_players, step.amount_cents) for step in plan.steps]
            return int(max(s for s in [(0, plan.amount_cents), *steps] if s[0] <= players)[1])
        case "tiers":
            return int(max([plan.amount_cents, *(tier.amount_cents for tier in plan.tiers)]))
        case "super_ball":
            return _within_limits(plan, plan.times_cents * 75)
    return int(plan.amount_cents)


def at_the_close(
    plan: Any, locked: int, calls: Sequence[int], super_ball: int, seen: Counter[str]
) -> int:
    """Return what a bingo that is claimed after these calls wins."""
    cents = locked
    if plan.kind == "tiers":
        seen["prizes in tiers"] += 1
        in_time = [tier.amount_cents for tier in plan.tiers if len(calls) <= tier.within_calls]
        cents = max([plan.amount_cents, *in_time])
    elif plan.kind == "super_ball":
        seen["Super Balls"] += 1
        balls = {"first": sum(calls[:1]), "last": sum(calls[-1:]), "drawn": super_ball}
        cents = _within_limits(plan, plan.times_cents * balls[plan.ball])
    return min(cents, locked)


def with_bonus(share: int, game: Game, ball: int | None, gold_balls: Sequence[int]) -> int:
    """Return the share of a face that completed on this ball."""
    times, more = 1, 0
    for bonus in game.bonus_plans:
        if ball in (*bonus.balls, *gold_balls[: bonus.gold_balls]):
            times, more = max(times, bonus.times), max(more, bonus.plus_cents)
    return share * times + more
