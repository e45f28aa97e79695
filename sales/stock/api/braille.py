"""These routes register Braille cards, and lend them."""

from core.shapes import Window
from core.web import api
from core.web.api import ApiRequest
from games.models import BrailleCard
from games.services import braille
from hall.staff.roles import CASHIER, MANAGER, STAFF
from sales.stock.services.braille import lend_cards
from sales.stock.shapes.braille import (
    BrailleRetirement,
    CardsLent,
    NewBrailleCard,
    NewBrailleLoan,
    RegisteredCard,
)


@api.get("braille-cards/", *STAFF)
def list_braille_cards(request: ApiRequest, query: Window) -> list[RegisteredCard]:
    """The hall's Braille cards."""
    return [RegisteredCard.model_validate(card) for card in BrailleCard.objects.all()[query.rows]]


@api.post("braille-cards/", MANAGER, status=201)
def register_braille_card(request: ApiRequest, body: NewBrailleCard) -> RegisteredCard:
    """Register a Braille card, so that it can be sold and verified."""
    return RegisteredCard.model_validate(braille.register_card(actor=request.actor, **dict(body)))


@api.post("braille-cards/<int:number>/retire/", MANAGER)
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
