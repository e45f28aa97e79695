"""A pot is one choice from each family of mechanisms, with the settings that they read."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, TypeAdapter, WithJsonSchema, model_validator

from core.shapes import Cents, Code, Input, Name, RateBp
from games.plans import sales_of
from games.prizes import AnyPrize
from progressives.rules.mechanisms import side_games  # noqa: F401 (It adds to two families.)
from progressives.rules.mechanisms.after_win import AFTER_WINS, AfterWin
from progressives.rules.mechanisms.caps import CAPS, Cap
from progressives.rules.mechanisms.counts import COUNTS, MAX_COUNT, Counting
from progressives.rules.mechanisms.going import GOINGS, Going
from progressives.rules.mechanisms.growth import GROWTHS, Growth
from progressives.rules.mechanisms.winning import WAYS_OF_WINNING, Winning, Wording
from progressives.rules.play_offs import PlayOff, Weekday, first_clash

Count = Annotated[int, Field(ge=1, le=MAX_COUNT)]
# Only a side game's pot has an underscore, so that no pot of a hall's own can take its code.
SIDE_GAME_CODE = r"^[a-z0-9][a-z0-9_-]{0,59}$"
_CODES = [TypeAdapter(Code).json_schema(), {"type": "string", "pattern": SIDE_GAME_CODE}]
PotCode = Annotated[str, Field(pattern=SIDE_GAME_CODE), WithJsonSchema({"anyOf": _CODES})]


class PotPlan(Input):
    code: PotCode
    name: Name
    session_types: tuple[Code, ...] = Field(
        (), max_length=40, description="Those that play for it; none is all."
    )

    growth: Annotated[str, GROWTHS] = "none"
    product: Code | None = Field(None, description="Whose sales feed it; a lucky pot's ticket.")
    more_products: tuple[Code, ...] = Field(
        (), max_length=20, description="The share is taken once, on their total with `product`."
    )
    needs_ticket: bool = Field(
        True, description="False lets anyone win a lucky pot with a product."
    )
    share_bp: RateBp = 0
    step_cents: Cents = Field(0, description="Added after each session that it is not won.")
    start_cents: Cents = Field(0, description="What the hall puts up for each new build.")
    minimum_cents: Cents = Field(0, description="The least that its winners share.")

    cap_cents: Annotated[Cents, Field(ge=1)] | None = None
    at_cap: Annotated[str, CAPS] = "stop"
    must_go_pays: Literal["whole", "cap"] = "whole"
    must_go_without_ticket: Literal["play_on", "carry_over"] = "play_on"
    must_go: Annotated[str, GOINGS] = Field("never", description="For a pot that stops or seeds.")
    must_go_session: Annotated[int, Field(ge=1, le=500)] = 2
    play_offs: tuple[PlayOff, ...] = Field(
        (), max_length=24, description="Sessions in which it must go, whatever it holds."
    )
    capped_consolation: AnyPrize | None = Field(
        None, description="Replaces the part's own prize in a session that opens at the cap."
    )

    won_by: Annotated[str, WAYS_OF_WINNING] = "within_count"
    base_count: Count = 50
    count_moves: Annotated[str, COUNTS] = "never"
    count_step: Annotated[int, Field(ge=1, le=10)] = 1
    count_every: Annotated[int, Field(ge=1, le=500)] = Field(2, description="Sessions to a rise.")
    week_starts_on: Weekday = 0
    last_number: bool = Field(False, description="A face must complete on the call of its claim.")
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
    def going(self) -> Going:
        return GOINGS[self.must_go](self)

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

    @property
    def counted(self) -> bool:
        return self.winning.counted

    @property
    def on_bingo(self) -> bool:
        """Whether the games of a program can play for it."""
        return self.lucky or self.counted

    @property
    def wording(self) -> Wording:
        return self.winning.worded(last_number=self.last_number)

    @property
    def ticket(self) -> str | None:
        """The product that a winner must hold, if there is one."""
        return self.product if self.lucky and self.needs_ticket else None

    @property
    def products(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (self.product, *self.more_products))))

    @property
    def sessions_named(self) -> list[str]:
        return [*self.session_types, *(each.session_type for each in self.play_offs)]

    @property
    def can_be_must_go(self) -> bool:
        return bool(self.cap.has_must_go or self.going.session_at_cap or self.play_offs)

    def sales_from(self, net_sales: Mapping[str, int]) -> int:
        """Add up the sales that the pot takes its share of."""
        return sales_of(self.products, net_sales)

    def is_capped(self, balance_cents: int) -> bool:
        return self.cap_cents is not None and balance_cents >= self.cap_cents

    @model_validator(mode="after")
    def _settings_fit(self) -> Self:
        if self.more_products and not self.growing.follows_sales:
            raise ValueError("Only a pot that grows with sales is fed by several products.")
        if prize := self.capped_consolation:
            if self.cap_cents is None:
                raise ValueError("A consolation at the cap needs a cap.")
            if prize.needs_draw:
                raise ValueError("A consolation at the cap cannot wait for a ball to be drawn.")
            if prize.link_code:
                raise ValueError("A consolation at the cap cannot be a linked game's prize.")
            if unfinished := prize.unfinished("the consolation at the cap"):
                raise ValueError(unfinished)
        playing = set(self.session_types)
        if playing and not playing >= {each.session_type for each in self.play_offs}:
            raise ValueError("A play-off must be in a session that plays for the pot.")
        if clash := first_clash(self.play_offs):
            raise ValueError(
                f"A pot is played off once a day, and play-offs {clash[0]} and {clash[1]} can fall "
                "on one date. Give them the same session, or move one."
            )
        return self

    @model_validator(mode="after")
    def _mechanisms_fit(self) -> Self:
        families = (self.growing, self.cap, self.going, self.counting, self.winning, self.after)
        for mechanism in families:
            if fault := next(mechanism.faults(), None):
                raise ValueError(fault)
        return self
