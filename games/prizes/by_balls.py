"""These kinds of prize are decided by the balls, so their amount is known only at the close."""

from collections.abc import Callable
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import Field

from core.money import divide_up, spoken_dollars
from core.shapes import Cents, Input
from games.prizes.at_start import LimitedPrize
from games.prizes.base import PRIZE_KINDS, Moment, PrizePlan
from games.rules.record import BALLS, label

EXAMPLE_BALL = 63


class Tier(Input):
    within_calls: Annotated[int, Field(ge=1, le=74)]
    amount_cents: Cents

    @property
    def words(self) -> str:
        return f"{spoken_dollars(self.amount_cents)} within {self.within_calls} calls"


@PRIZE_KINDS.add
class TieredPrize(PrizePlan):
    """The first tier that a claim is in time for is paid, or else `amount_cents`."""

    key = "tiers"
    follows_balls = True

    tiers: Annotated[tuple[Tier, ...], Field(max_length=30)] = ()

    def _left_at(self, call: int) -> list[Tier]:
        """Return the tiers that a bingo on this call is in time for, the earliest first."""
        in_time = (tier for tier in self.tiers if call <= tier.within_calls)
        return sorted(in_time, key=lambda tier: tier.within_calls)

    def _with_amounts(self, change: Callable[[int], int]) -> Self:
        """Return this prize with each amount changed, less the tiers that become needless."""
        rest, tiers = change(self.amount_cents), list[Tier]()
        for tier in reversed(self._left_at(0)):
            cents = change(tier.amount_cents)
            if cents != (tiers[0].amount_cents if tiers else rest):
                tiers.insert(0, Tier(within_calls=tier.within_calls, amount_cents=cents))
        return self.model_copy(update={"amount_cents": rest, "tiers": tuple(tiers)})

    def worth(self, *, sales_cents: int, attendance: int) -> int:
        return self.paid_at(Moment())

    def paid_at(self, moment: Moment) -> int:
        left = self._left_at(moment.call)
        return left[0].amount_cents if left else self.amount_cents

    def at_least(self, cents: int) -> Self:
        return self._with_amounts(lambda amount: max(amount, cents))

    def at_most(self, cents: int) -> Self:
        if self.paid_at(Moment()) <= cents:
            return self
        return self._with_amounts(lambda amount: min(amount, cents))

    @property
    def stops(self) -> list[int]:
        return sorted(tier.within_calls for tier in self.tiers)

    def unfinished(self, of: str) -> str:
        if not self.tiers:
            return f"Add a tier to {of}."
        if len(set(self.stops)) < len(self.tiers):
            return f"Two tiers of {of} end on the same call."
        amounts = [*(tier.amount_cents for tier in self._left_at(0)), self.amount_cents]
        if any(later > sooner for sooner, later in pairwise(amounts)):
            return f"A later tier of {of} pays more, so players would hold their bingos back."
        return super().unfinished(of)

    def amounts(self) -> dict[str, int]:
        tiers = {f" within {tier.within_calls} calls": tier.amount_cents for tier in self.tiers}
        return super().amounts() | tiers

    def words(self, sales: str = "its sales") -> str:
        return self.words_at(Moment())

    def words_at(self, moment: Moment) -> str:
        tiers = [tier.words for tier in self._left_at(moment.call)]
        return ", ".join([*tiers, f"{'else ' if tiers else ''}{spoken_dollars(self.amount_cents)}"])

    def example(self) -> str:
        call = min(self.stops, default=1)
        in_time, late = (spoken_dollars(self.paid_at(Moment(n))) for n in (call, call + 1))
        return (
            f"A bingo claimed on call {call} wins {in_time}. On call {call + 1} it wins {late}, "
            "even if the face was complete sooner. Only one tier is paid."
        )

    def brief(self) -> str:
        return f"up to {spoken_dollars(self.paid_at(Moment()))}, in tiers"

    def terms_at(self, moment: Moment) -> str:
        if not (left := self._left_at(moment.call)):
            return ""
        call = left[0].within_calls
        return f"in {call} calls, then {spoken_dollars(self.paid_at(Moment(call + 1)))}"

    def news(self, moment: Moment) -> str:
        following = Moment(moment.call + 1)
        if moment.call in self.stops:
            return f"With no winner, we play on for {self.words_at(following)}."
        if following.call in self.stops:
            return f"The next call is the last for {spoken_dollars(self.paid_at(following))}."
        return ""

    def why(self, moment: Moment) -> str:
        cents = spoken_dollars(self.paid_at(moment))
        return f"Claimed on call {moment.call}, the prize is {cents}."


@PRIZE_KINDS.add
class SuperBallPrize(LimitedPrize):
    """An amount is multiplied by the number on a ball."""

    key = "super_ball"
    follows_balls = True

    times_cents: Annotated[int, Field(ge=0, le=1_000_00)] = Field(
        0, description="What a Super Ball's number is multiplied by."
    )
    ball: Literal["last", "first", "drawn"] = Field(
        "last", description="The last call when it is claimed, the first, or one drawn before."
    )

    def _ball_at(self, moment: Moment) -> int | None:
        balls = {"last": moment.last_ball, "first": moment.first_ball, "drawn": moment.drawn_ball}
        return balls[self.ball]

    def _on(self, ball: int) -> int:
        return self.within_limits(self.times_cents * ball)

    def worth(self, *, sales_cents: int, attendance: int) -> int:
        return self._on(max(BALLS))

    def paid_at(self, moment: Moment) -> int:
        return self._on(self._ball_at(moment) or 0)

    def shown_at(self, moment: Moment) -> int:
        return self._on(self._ball_at(moment) or max(BALLS))

    def at_most(self, cents: int) -> Self:
        if self._on(max(BALLS)) <= cents:
            return self
        limits = {"amount_cents": min(self.amount_cents, cents), "most_cents": cents}
        # A most of nothing means that there is no most, so the multiplier has to go as well.
        return self.model_copy(update=limits if cents else {**limits, "times_cents": 0})

    def budgeted(self, *, sales_cents: int, attendance: int) -> int:
        return divide_up(sum(map(self._on, BALLS)), len(BALLS), 1)

    @property
    def needs_draw(self) -> bool:
        return self.ball == "drawn"

    def unfinished(self, of: str) -> str:
        if not self.times_cents:
            return f"Say what the ball's number is multiplied by in {of}."
        return super().unfinished(of)

    def amounts(self) -> dict[str, int]:
        return super().amounts() | {f" on {label(max(BALLS))}": self._on(max(BALLS))}

    @property
    def _which(self) -> str:
        return "the Super Ball" if self.needs_draw else f"the {self.ball} number called"

    def words(self, sales: str = "its sales") -> str:
        drawn = ", drawn before the game" if self.needs_draw else ""
        return f"{spoken_dollars(self.times_cents)} times {self._which}{drawn}{self.limits()}"

    def words_at(self, moment: Moment) -> str:
        if self.ball == "last" or not (ball := self._ball_at(moment)):
            return self.words()
        return f"{spoken_dollars(self._on(ball))}, as {self._which} is {label(ball)}"

    def example(self) -> str:
        cents = spoken_dollars(self._on(EXAMPLE_BALL))
        return f"If {self._which} is {label(EXAMPLE_BALL)}, the prize is {cents}."

    def brief(self) -> str:
        return f"{spoken_dollars(self.times_cents)} times {self._which}"

    def terms_at(self, moment: Moment) -> str:
        if not (ball := self._ball_at(moment)):
            return f"at most: {self.brief()}"
        worked = self.times_cents * ball
        limit = "" if self._on(ball) == worked else self.limits()
        return f"{spoken_dollars(self.times_cents)} × {label(ball)}{limit}"

    def news(self, moment: Moment) -> str:
        return self.why(moment) if self.ball == "first" and moment.call == 1 else ""

    def why(self, moment: Moment) -> str:
        if not (ball := self._ball_at(moment)):
            return ""
        cents = spoken_dollars(self._on(ball))
        return f"With {label(ball)} as {self._which}, the prize is {cents}."
