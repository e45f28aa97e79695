"""A program lists the games of a session, with their paper, parts and prizes."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from core.shapes import Cents, Code, Input, Name
from games.prizes import AnyPrize, FixedPrize

Ball = Annotated[int, Field(ge=1, le=75)]
Colour = Literal[
    "", "blue", "orange", "green", "yellow", "pink", "grey", "red",
    "purple", "brown", "white", "olive", "aqua", "black", "tan",
]  # fmt: skip


class PartPlan(Input):
    pattern: Name
    prize: AnyPrize = Field(FixedPrize(), description="Beside a pot, this is the consolation.")
    pot: Code | None = Field(None, description="A pot that is won here, by the count.")
    must_go: bool = Field(False, description="A lucky-number pot at its cap goes on this part.")
    special_event_cents: Cents = Field(0, description="Guaranteed at a special event.")


class PaperPlan(Input):
    product: Code
    perm: Name


class GamePlan(Input):
    code: Code
    name: Name
    colour: Colour = ""
    papers: Annotated[tuple[PaperPlan, ...], Field(min_length=1, max_length=12)]
    parts: Annotated[tuple[PartPlan, ...], Field(min_length=1, max_length=8)]
    wild_ball: Annotated[int, Field(ge=1, le=20)] | None = Field(
        None, description="3 marks the game “3rd ball wild”."
    )
    lucky_pots: Annotated[tuple[Code, ...], Field(max_length=4)] = ()
    precall_balls: Annotated[int, Field(ge=0, le=74)] = 0
    precall_before: Code | None = Field(None, description="The game that the pre-call precedes.")
    mock: bool = Field(False, description="A promotional game. It moves no pot.")
    played_on: Literal["both", "paper", "devices"] = "both"

    @model_validator(mode="after")
    def _each_product_once(self) -> Self:
        if len({paper.product for paper in self.papers}) < len(self.papers):
            raise ValueError(f"{self.name} lists one product twice.")
        return self


class ProgramPlan(Input):
    code: Code
    name: Name
    session_types: tuple[Code, ...] = ()
    games: Annotated[tuple[GamePlan, ...], Field(max_length=60)]

    @model_validator(mode="after")
    def _each_game_once(self) -> Self:
        if len({game.code for game in self.games}) < len(self.games):
            raise ValueError("Two games have the same name.")
        return self


def sales_of(products: Sequence[str], net_sales: Mapping[str, int]) -> int:
    """Add up these products' sales. Refunds can leave less than nothing, which counts as none."""
    return max(0, sum(net_sales.get(code, 0) for code in products))
