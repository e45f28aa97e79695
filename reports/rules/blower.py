"""This module tests whether a blower favours some balls.

At each draw, every ball still inside has the same chance: 1 in however many are left. Adding
those chances gives the times that a ball should have come up, and that holds wherever a game
stops. This is the log-rank test of survival analysis, with each ball as a group.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import copysign, erfc, exp, factorial, log, sqrt

from games.rules.record import BALLS, Calling

FALSE_ALARMS = 0.01  # Shared equally by the two tests.
LEAST_DRAWS = 750


class Tally:
    """This counts how often each ball came up and was expected to. Lists are indexed by ball."""

    def __init__(self) -> None:
        self.games = 0
        self.seen = [0] * (len(BALLS) + 1)
        self.expected = [0.0] * (len(BALLS) + 1)
        self.variance = [0.0] * (len(BALLS) + 1)

    def add(self, drawn: Sequence[int], *, software: Calling | None = None) -> None:
        """Count one game's draws.

        A dead ball stays in a blower, but the software never draws it. For a game that the software
        drew, `software` is how the game was called.
        """
        self.games += 1
        inside = set(software.to_come(()) if software else BALLS)
        chance = variance = 0.0
        for place, ball in enumerate(drawn, start=1):
            chance += 1 / len(inside)
            variance += (len(inside) - 1) / len(inside) ** 2
            self.seen[ball] += 1
            leaving = {ball}
            if software and place in (1, software.wild_ball):
                leaving = inside.difference(software.to_come(software.record(drawn[:place]).calls))
            for gone in leaving:
                inside.remove(gone)
                self.expected[gone] += chance
                self.variance[gone] += variance
        for ball in inside:
            self.expected[ball] += chance
            self.variance[ball] += variance

    def score(self, ball: int) -> float:
        """Return how far a ball is from expected, in standard deviations.

        It uses the likelihood ratio, which stays right in the tails when the counts are small.
        """
        seen, expected = self.seen[ball], self.expected[ball]
        if not self.variance[ball]:
            return 0.0
        deviance = 2 * ((seen * log(seen / expected) if seen else 0) - (seen - expected))
        return copysign(sqrt(max(deviance, 0) * expected / self.variance[ball]), seen - expected)


@dataclass(frozen=True)
class Finding:
    enough: bool
    spread_chance: float  # The chance that a fair blower would be this uneven over all the balls.
    worst_chance: float  # The chance that it would put any one ball this far out.
    suspects: list[int]

    @property
    def biased(self) -> bool:
        return self.enough and min(self.spread_chance, self.worst_chance) < FALSE_ALARMS / 2


def chi_square_tail(value: float, freedom: int) -> float:
    """Return the chance of a value this high. It is exact only if `freedom` is even."""
    half = value / 2
    return min(exp(-half) * sum(half**k / factorial(k) for k in range(freedom // 2)), 1.0)


def examine(tally: Tally) -> Finding:
    scores = {ball: tally.score(ball) for ball in BALLS}
    freedom = len(BALLS) - 1
    spread = sum(score**2 for score in scores.values()) * freedom / len(BALLS)
    # Each ball's own chance is multiplied by 75, because any of them might have been the odd one.
    alone = {ball: erfc(abs(score) / sqrt(2)) * len(BALLS) for ball, score in scores.items()}
    enough = sum(tally.seen) >= LEAST_DRAWS
    suspects = [ball for ball in BALLS if enough and alone[ball] < FALSE_ALARMS / 2]
    return Finding(enough, chi_square_tail(spread, freedom), min(*alone.values(), 1.0), suspects)
