"""A program: the games of a session, their paper, parts and prizes."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from core.money import share_of
from core.shapes import Cents, Code, Input, Name, RateBp

Ball = Annotated[int, Field(ge=1, le=75)]
Colour = Literal[
    "", "blue", "orange", "green", "yellow", "pink", "grey", "red",
    "purple", "brown", "white", "olive", "aqua", "black", "tan",
]  # fmt: skip


class AttendanceStep(Input):
    from_players: Annotated[int, Field(ge=1, le=100_000)]
    amount_cents: Cents


class PrizePlan(Input):
    kind: Literal["fixed", "share", "attendance", "merchandise"] = "fixed"
    amount_cents: Cents = Field(
        0, description="The prize; for a share or attendance the least; for merchandise its cash."
    )
    share_bp: RateBp = Field(0, description="Of the sales of the game's products.")
    steps: Annotated[tuple[AttendanceStep, ...], Field(max_length=20)] = ()
    merchandise: Annotated[str, Field(max_length=60)] = ""

    def worth(self, *, sales_cents: int, attendance: int) -> int:
        if self.kind == "share":
            return max(self.amount_cents, share_of(sales_cents, self.share_bp))
        reached = [step for step in self.steps if step.from_players <= attendance]
        if self.kind == "attendance" and reached:
            return max(reached, key=lambda step: step.from_players).amount_cents
        return self.amount_cents

    def at_least(self, cents: int) -> "PrizePlan":
        steps = tuple(
            step.model_copy(update={"amount_cents": max(step.amount_cents, cents)})
            for step in self.steps
        )
        return self.model_copy(
            update={"amount_cents": max(self.amount_cents, cents), "steps": steps}
        )

    @property
    def varies(self) -> bool:
        return self.kind in ("share", "attendance")


class PartPlan(Input):
    pattern: Name
    prize: PrizePlan = Field(PrizePlan(), description="Beside a pot, this is the consolation.")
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
    return max(0, sum(net_sales.get(code, 0) for code in products))
