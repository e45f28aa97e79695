"""A pot is one choice from each family of mechanisms, with the settings that they read."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from core.shapes import Cents, Code, Input, Name, RateBp
from progressives.rules.mechanisms.after_win import AFTER_WINS, AfterWin
from progressives.rules.mechanisms.caps import CAPS, Cap
from progressives.rules.mechanisms.counts import COUNTS, MAX_COUNT, Counting
from progressives.rules.mechanisms.growth import GROWTHS, Growth
from progressives.rules.mechanisms.winning import WAYS_OF_WINNING, Winning

Count = Annotated[int, Field(ge=1, le=MAX_COUNT)]


class PotPlan(Input):
    code: Code
    name: Name
    session_types: tuple[Code, ...] = Field(
        (), max_length=40, description="Those that play for it; none is all."
    )

    growth: Annotated[str, GROWTHS] = "none"
    product: Code | None = Field(None, description="Whose sales feed it; a lucky pot's ticket.")
    share_bp: RateBp = 0
    step_cents: Cents = Field(0, description="Added after each session that it is not won.")
    start_cents: Cents = Field(0, description="What the hall puts up for each new build.")
    minimum_cents: Cents = Field(0, description="The least that its winners share.")

    cap_cents: Annotated[Cents, Field(ge=1)] | None = None
    at_cap: Annotated[str, CAPS] = "stop"
    must_go_pays: Literal["whole", "cap"] = "whole"
    must_go_without_ticket: Literal["play_on", "carry_over"] = "play_on"

    won_by: Annotated[str, WAYS_OF_WINNING] = "within_count"
    base_count: Count = 50
    count_moves: Annotated[str, COUNTS] = "never"
    count_step: Annotated[int, Field(ge=1, le=10)] = 1
    early_cents: Cents | None = Field(
        None, description="For a pot won on the count: the prize for a bingo before it."
    )
    lucky_call: Literal["after_indicator", "indicator"] = "after_indicator"
    wins_again: bool = Field(False, description="A later win that session takes the minimum.")

    after_win: Annotated[str, AFTER_WINS] = Field(
        "pay_both",
        description="The part's own prize is paid too, is not paid, is played for next, "
        "or starts the next pot.",
    )

    @property
    def growing(self) -> Growth:
        return GROWTHS[self.growth](self)

    @property
    def cap(self) -> Cap:
        return CAPS[self.at_cap](self)

    @property
    def counting(self) -> Counting:
        return COUNTS[self.count_moves](self)

    @property
    def winning(self) -> Winning:
        return WAYS_OF_WINNING[self.won_by](self)

    @property
    def after(self) -> AfterWin:
        return AFTER_WINS[self.after_win](self)

    @property
    def lucky(self) -> bool:
        return self.winning.lucky

    @model_validator(mode="after")
    def _mechanisms_fit(self) -> Self:
        for mechanism in (self.growing, self.cap, self.counting, self.winning, self.after):
            if fault := next(mechanism.faults(), None):
                raise ValueError(fault)
        return self
