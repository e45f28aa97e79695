"""These commands keep the register of Braille cards. A card's numbers never change."""

from collections.abc import Sequence

from core.commands import command, note
from core.errors import BadInput, find
from core.naming import require_room
from games.models import BrailleCard
from games.rules.faces import face_fault
from games.rules.patterns import CENTRE
from hall.staff.models import Staff

MAX_CARDS = 500


@command("braille.registered")
def register_card(*, actor: Staff | None, number: int, numbers: Sequence[int]) -> BrailleCard:
    """Register a Braille card from its 24 numbers, given row by row."""
    face = [(each,) for each in numbers]
    squares = (*face[:CENTRE], (), *face[CENTRE:])
    if fault := face_fault(squares):
        raise BadInput.at("numbers", f"That card {fault}. Read it again, row by row.")
    if BrailleCard.objects.filter(number=number).exists():
        raise BadInput.at("number", f"There is already a Braille card {number}.")
    require_room(BrailleCard.objects.count(), MAX_CARDS, "Braille cards")
    note(card=number, numbers=numbers)
    return BrailleCard.objects.create(number=number, squares=[list(each) for each in squares])


@command("braille.retired")
def retire_card(*, actor: Staff | None, number: int, retired: bool) -> BrailleCard:
    card = find(BrailleCard.objects.all(), f"Braille card {number}", number=number)
    card.retired = retired
    card.save()
    note(card=number, retired=retired)
    return card
