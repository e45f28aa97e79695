from typing import Annotated

from pydantic import Field

from games.models import BrailleCard
from games.plans import Ball
from games.services import braille
from hall.roles import CASHIER, MANAGER, STAFF
from hall.shapes.base import Answer, Input
from hall.web import api
from hall.web.api import ApiRequest
from sales.services.braille import lend_cards
from sales.shapes.sales import ReceiptCode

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


@api.get("braille-cards/", *STAFF)
def list_braille_cards(request: ApiRequest) -> list[RegisteredCard]:
    """The hall's Braille cards."""
    return [RegisteredCard.model_validate(card) for card in BrailleCard.objects.all()]


@api.post("braille-cards/", MANAGER, status=201)
def register_braille_card(request: ApiRequest, body: NewBrailleCard) -> RegisteredCard:
    """Register a Braille card, so that it can be sold and verified."""
    return RegisteredCard.model_validate(braille.register_card(actor=request.actor, **dict(body)))


@api.post("braille-cards/<int:number>/retirement/", MANAGER)
def retire_braille_card(
    request: ApiRequest, body: BrailleRetirement, number: int
) -> RegisteredCard:
    """Take a lost or worn card out of use, or bring it back."""
    card = braille.retire_card(actor=request.actor, number=number, retired=body.retired)
    return RegisteredCard.model_validate(card)


@api.post("braille-loans/", CASHIER, MANAGER, status=201)
def lend_braille_cards(request: ApiRequest, body: NewBrailleLoan) -> CardsLent:
    """Hand out Braille cards in place of the paper on a receipt."""
    sale = lend_cards(actor=request.actor, **dict(body))
    cards = sale.braille_loans.values_list("card__number", flat=True)
    return CardsLent(receipt=sale.number, cards=list(cards))
