"""These are the API's requests and answers for Braille cards."""

from typing import Annotated

from pydantic import Field

from core.shapes import Answer, Input
from games.plans import Ball
from sales.till.shapes.sales import ReceiptCode

CardNumber = Annotated[int, Field(ge=1, le=999_999)]


class NewBrailleCard(Input):
    number: CardNumber
    numbers: Annotated[tuple[Ball, ...], Field(min_length=24, max_length=24)] = Field(
        description="Row by row, leaving out the free centre."
    )


class BrailleRetirement(Input):
    retired: bool = True


class RegisteredCard(Answer):
    number: int
    squares: list[list[int]]
    retired: bool


class NewBrailleLoan(Input):
    receipt: ReceiptCode
    cards: Annotated[tuple[CardNumber, ...], Field(min_length=1, max_length=36)]


class CardsLent(Answer):
    receipt: int
    cards: list[int] = Field(description="All that are out on this receipt.")
