"""A program lists the games of a session, with their paper, parts and prizes."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from core.shapes import Cents, Code, Input, Name, RateBp
from games.prizes import AnyPrize, FixedPrize
from games.prizes.bonuses import BonusPlan
from games.prizes.side import AnySidePrize
from games.rules.faces import LETTERS
from games.rules.free_numbers import FREE_NUMBERS
from games.rules.record import Calling
from games.timing import Timing
from hall.house_rules import HouseRules

MOST_FACES = 6

Ball = Annotated[int, Field(ge=1, le=75)]
Colour = Literal[
    "", "blue", "orange", "green", "yellow", "pink", "grey", "red",
    "purple", "brown", "white", "olive", "aqua", "black", "tan",
]  # fmt: skip


def _in_order(letters: str) -> str:
    if not letters or set(letters.upper()) - set(LETTERS):
        raise ValueError("Give one or more of the letters B, I, N, G and O.")
    return "".join(letter for letter in LETTERS if letter in letters.upper())


Letters = Annotated[str, Field(max_length=5), AfterValidator(_in_order)]
# A request may say null for no perm. An answer always has text there.
PermName = Annotated[
    str, Field(max_length=60), BeforeValidator(lambda name: "" if name is None else name)
]


class PartPlan(Input):
    pattern: Name
    prize: AnyPrize = Field(FixedPrize(), description="Beside a pot, this is the consolation.")
    pot: Code | None = Field(None, description="A pot that is won here, by the count.")
    must_go: bool = Field(False, description="A lucky-number pot at its cap goes on this part.")
    special_event_cents: Cents = Field(0, description="Guaranteed at a special event.")
    skips_pots: Annotated[tuple[Code, ...], Field(max_length=4)] = Field(
        (), description="The game's lucky-number pots that cannot be won on this part."
    )
    spares_pots: Annotated[tuple[Code, ...], Field(max_length=4)] = Field(
        (), description="Lucky-number pots that `must_go` does not bind, as they go elsewhere."
    )
    faces: Annotated[int, Field(ge=1, le=MOST_FACES)] = Field(
        1, description="How many of one player's faces must have the pattern."
    )
    second_bingo_cents: Cents = Field(
        0, description="If it is not 0, play goes on for this without the faces that won."
    )
    second_bingo_bp: RateBp = Field(
        0, description="A share of the game's sales for it, with that sum as the least."
    )

    def is_must_go_part_of(self, pot: str) -> bool:
        return self.must_go and pot not in (*self.skips_pots, *self.spares_pots)


class PaperPlan(Input):
    product: Code
    perm: PermName = Field(description="Empty if it has none: every bingo is then a call-back.")
    dual: bool = Field(False, description="Paper with no perm is Dual Dab. A perm says for itself.")


class GamePlan(Input):
    code: Code
    name: Name
    colour: Colour = ""
    papers: Annotated[tuple[PaperPlan, ...], Field(min_length=1, max_length=12)]
    parts: Annotated[tuple[PartPlan, ...], Field(min_length=1, max_length=8)]
    wild_ball: Annotated[int, Field(ge=1, le=20)] | None = Field(
        None, description="3 marks the game “3rd ball wild”."
    )
    wilds_free: bool = Field(False, description="Its wilds are no calls, whatever the house rule.")
    free_numbers: Annotated[str, FREE_NUMBERS] | None = Field(
        None, description="Numbers that are covered without being called."
    )
    letters: Letters = Field(LETTERS, description="The columns that are called, such as “BO”.")
    bonuses: Annotated[tuple[BonusPlan, ...], Field(max_length=6)] = Field(
        (), description="Bonus balls, which add to a share of any part's own prize."
    )
    side_prizes: Annotated[tuple[AnySidePrize, ...], Field(max_length=4)] = Field(
        (), description="Prizes that are won beside its own, at most one of each kind."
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

    @property
    def link(self) -> str:
        """Return the code of the link that it is played with, if there is one."""
        return next((part.prize.link_code for part in self.parts if part.prize.link_code), "")

    def calling(self, rules: HouseRules, day: int = 1) -> Calling:
        """Return how it is called under these house rules, on this day of the month."""
        return Calling(
            wild_ball=self.wild_ball if rules.wilds else None,
            wilds_free=self.wilds_free or not rules.wilds_are_calls,
            free_numbers=self.free_numbers,
            letters=self.letters,
            day=day,
        )


class ProgramPlan(Input):
    code: Code
    name: Name
    session_types: tuple[Code, ...] = ()
    when: Timing = Timing()
    games: Annotated[tuple[GamePlan, ...], Field(max_length=60)]

    @model_validator(mode="after")
    def _each_game_once(self) -> Self:
        if len({game.code for game in self.games}) < len(self.games):
            raise ValueError("Two games have the same name.")
        return self


def sales_of(products: Sequence[str], net_sales: Mapping[str, int]) -> int:
    """Add up these products' sales. Refunds can leave less than nothing, which counts as none."""
    return max(0, sum(net_sales.get(code, 0) for code in products))
