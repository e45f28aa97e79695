"""Bonus balls add to the share of a winner whose face completed on one of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from core.money import spoken_dollars
from core.shapes import Cents, Input
from core.words import listed
from games.rules.record import label

EXAMPLE_SHARE_CENTS = 50_00
MOST_SHOWN = 15  # A longer list would not fit a monitor.


@dataclass(frozen=True)
class Bonus:
    """This is what one winning face has earned on top of its share."""

    times: int = 1
    plus_cents: int = 0

    def __bool__(self) -> bool:
        return self.times > 1 or self.plus_cents > 0

    def on(self, share_cents: int) -> int:
        return share_cents * self.times + self.plus_cents

    @property
    def words(self) -> str:
        times = f"{self.times} times the share" if self.times > 1 else ""
        plus = f"{spoken_dollars(self.plus_cents)} more" if self.plus_cents else ""
        return " and ".join(filter(None, (times, plus)))


class BonusPlan(Input):
    balls: Annotated[tuple[Annotated[int, Field(ge=1, le=75)], ...], Field(max_length=75)] = ()
    gold_balls: Annotated[int, Field(ge=0, le=10)] = Field(
        0, description="In place of a list: how many are drawn for the session."
    )
    times: Annotated[int, Field(ge=1, le=100)] = Field(1, description="Multiplies a share.")
    plus_cents: Cents = Field(0, description="In place of a multiplier: added to a share.")

    @property
    def bonus(self) -> Bonus:
        return Bonus(self.times, self.plus_cents)

    @property
    def ball_count(self) -> int:
        return self.gold_balls or len(self.balls)

    def marked(self, drawn: Sequence[int]) -> Sequence[int]:
        """Return its balls, given the Gold Balls that have been drawn for the session."""
        return drawn[: self.gold_balls] if self.gold_balls else sorted(self.balls)

    def unfinished(self) -> str:
        """Say what stops these bonus balls from being saved, if anything."""
        if bool(self.balls) == bool(self.gold_balls):
            return "Either list the bonus balls, or say how many Gold Balls are drawn."
        if len(set(self.balls)) < len(self.balls):
            return "A bonus ball is listed twice."
        if (self.times > 1) == bool(self.plus_cents):
            return "A bonus ball either multiplies a share, by 2 or more, or adds a sum to it."
        return ""

    def _named(self, drawn: Sequence[int]) -> str:
        balls = listed([label(ball) for ball in self.marked(drawn)], "or")
        if not self.gold_balls:
            return balls
        gold = "the Gold Ball" if self.gold_balls == 1 else "a Gold Ball"
        return f"{gold}, {balls}," if balls else gold

    def words(self, drawn: Sequence[int] = (), *, sole_winner_only: bool = False) -> str:
        """Give the whole rule as a sentence."""
        who = "A sole winner" if sole_winner_only else "A winner"
        return f"{who} whose face completes on {self._named(drawn)} gets {self.bonus.words}."

    def example(self) -> str:
        share, paid = EXAMPLE_SHARE_CENTS, self.bonus.on(EXAMPLE_SHARE_CENTS)
        return (
            f"A share of {spoken_dollars(share)} becomes {spoken_dollars(paid)}. "
            "A pot stays as it is."
        )

    def brief(self, drawn: Sequence[int] = ()) -> str:
        """Give a few words, for a monitor."""
        pays = f"×{self.times}" if self.times > 1 else f"+{spoken_dollars(self.plus_cents)}"
        if len(self.balls) > MOST_SHOWN:
            return f"{pays} on {len(self.balls)} bonus balls"
        balls = listed([str(ball) for ball in self.marked(drawn)])
        return f"{pays} on {'Gold Ball ' if self.gold_balls else ''}{balls}".rstrip()


def bonus_on(ball: int | None, plans: Sequence[BonusPlan], drawn: Sequence[int]) -> Bonus:
    """Return what completing on this ball earns.

    Multipliers never compound. A ball that is marked twice takes the larger, and the larger sum.
    """
    marking = [plan for plan in plans if ball in plan.marked(drawn)]
    return best_of(marking)


def best_of(plans: Sequence[BonusPlan]) -> Bonus:
    return Bonus(
        times=max((plan.times for plan in plans), default=1),
        plus_cents=max((plan.plus_cents for plan in plans), default=0),
    )
