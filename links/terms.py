"""These are a link's terms, which its host sets and every hall plays by."""

from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import Field, model_validator

from core.money import WHOLE_BP, share_of
from core.shapes import Cents, Input, Name, RateBp

Call = Annotated[int, Field(ge=1, le=75)]


@dataclass(frozen=True)
class Shares:
    """These are the three shares of one hall's sales. The hall keeps the rest."""

    main_cents: int
    pot_cents: int
    in_hall_cents: int


class LinkTerms(Input):
    pattern: Name
    price_cents: Annotated[Cents, Field(gt=0, description="Of one sheet, in every hall.")]
    faces: Annotated[int, Field(ge=1, le=36, description="On one sheet.")]
    main_bp: RateBp = Field(description="Of all halls' sales, for the first bingo in any hall.")
    pot_bp: RateBp = Field(description="Of all halls' sales, for the pot.")
    in_hall_bp: RateBp = Field(description="Of a hall's own sales, for its own first bingo.")
    pot_count: Call = Field(description="The first bingo wins the pot within so many calls.")
    pot_count_step: Annotated[int, Field(ge=0, le=10)] = Field(
        0, description="The count rises by this after each game in which the pot is not won."
    )

    @model_validator(mode="after")
    def _within_sales(self) -> Self:
        if self.main_bp + self.pot_bp + self.in_hall_bp > WHOLE_BP:
            raise ValueError("The three prizes come to more than the sales.")
        return self

    def shares_of(self, sales_cents: int) -> Shares:
        rates = (self.main_bp, self.pot_bp, self.in_hall_bp)
        return Shares(*(share_of(sales_cents, rate) for rate in rates))
