"""What a pot is: a choice from each of a few mechanisms."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from core.shapes import Cents, Code, Input, Name, RateBp

MAX_COUNT = 75
Count = Annotated[int, Field(ge=1, le=MAX_COUNT)]


class PotPlan(Input):
    code: Code
    name: Name
    session_types: tuple[Code, ...] = Field(
        (), max_length=40, description="Those that play for it; none is all."
    )

    growth: Literal["share", "step", "none"] = "none"
    product: Code | None = Field(None, description="Whose sales feed it; a lucky pot's ticket.")
    share_bp: RateBp = 0
    step_cents: Cents = Field(0, description="Added after each session that it is not won.")
    start_cents: Cents = Field(0, description="What the hall puts up for each new build.")
    minimum_cents: Cents = Field(0, description="The least that its winners share.")

    cap_cents: Annotated[Cents, Field(ge=1)] | None = None
    at_cap: Literal["stop", "seed", "must_go"] = "stop"
    must_go_pays: Literal["whole", "cap"] = "whole"
    must_go_without_ticket: Literal["play_on", "carry_over"] = "play_on"

    won_by: Literal["within_count", "on_count", "lucky_number"] = "within_count"
    base_count: Count = 50
    count_moves: Literal["never", "each_session", "each_day_after_cap"] = "never"
    count_step: Annotated[int, Field(ge=1, le=10)] = 1
    early_cents: Cents | None = Field(
        None, description="For a pot won on the count: the prize for a bingo before it."
    )
    lucky_call: Literal["after_indicator", "indicator"] = "after_indicator"
    wins_again: bool = Field(False, description="A later win that session takes the minimum.")

    after_win: Literal["pay_both", "pot_only", "carry_on", "seed_next"] = Field(
        "pay_both",
        description="The part's own prize is paid too, is not paid, is played for next, "
        "or starts the next pot.",
    )

    @property
    def lucky(self) -> bool:
        return self.won_by == "lucky_number"

    @model_validator(mode="after")
    def _mechanisms_fit(self) -> Self:
        if self.growth == "share" and not (self.product and self.share_bp):
            raise ValueError("A pot that grows with sales needs a product and a percentage.")
        if self.growth == "step" and not self.step_cents:
            raise ValueError("Say how much the pot grows each session.")
        if self.cap_cents is None and self.at_cap != "stop":
            raise ValueError("A seed or a MUST GO needs a cap.")
        if self.cap_cents is None and self.count_moves == "each_day_after_cap":
            raise ValueError("A count that rises after the cap needs a cap.")
        if (
            self.cap_cents is not None
            and max(self.start_cents, self.minimum_cents) > self.cap_cents
        ):
            raise ValueError("The pot cannot start above its cap.")
        if self.lucky and self.after_win != "pay_both":
            raise ValueError("A lucky-number pot is always paid beside the part's own prize.")
        if self.lucky and self.count_moves != "never":
            raise ValueError("A lucky-number pot has no count to raise.")
        if self.lucky and self.growth == "step":
            raise ValueError("A lucky-number pot grows with ticket sales, or not at all.")
        if self.wins_again and not (self.lucky and self.minimum_cents):
            raise ValueError("Only a lucky-number pot with a minimum can be won twice a session.")
        if self.early_cents is not None and self.won_by != "on_count":
            raise ValueError("Only a pot won exactly on its count has a prize for an early bingo.")
        return self
