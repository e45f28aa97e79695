"""These sections, which older files lack, hold Braille cards and the approvals of pots."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from core.errors import BadInput
from games.models import BrailleCard
from games.services.braille import MAX_CARDS, register_card, retire_card
from hall.staff.models import Staff
from planning.setup_file.section import Section
from progressives.models import Pot
from progressives.rules.plan import PotCode
from progressives.selectors.approvals import Approvals
from progressives.selectors.pots import get_pot
from progressives.services.approvals import record_approval
from progressives.shapes.pots import ApprovalRecord
from sales.stock.shapes.braille import NewBrailleCard


class BrailleEntry(NewBrailleCard):
    retired: bool = False


class ApprovalEntry(ApprovalRecord):
    pot: PotCode


def _cards() -> list[BrailleEntry]:
    return [
        BrailleEntry(
            number=card.number,
            numbers=tuple(number for square in card.squares for number in square),
            retired=card.retired,
        )
        for card in BrailleCard.objects.all()
    ]


def _load_cards(actor: Staff | None, entries: Sequence[BrailleEntry]) -> None:
    held = {each.number: each.numbers for each in _cards()}
    for entry in entries:
        if entry.number not in held:
            register_card(actor=actor, number=entry.number, numbers=entry.numbers)
        elif held[entry.number] != entry.numbers:
            raise BadInput("bad_input", f"This hall's card {entry.number} has other numbers.")
        retire_card(actor=actor, number=entry.number, retired=entry.retired)


def _approvals() -> list[ApprovalEntry]:
    approvals = Approvals()
    return [
        ApprovalEntry(pot=pot.code, reference=approval.reference, approved_on=approval.approved_on)
        for pot in Pot.objects.all()
        if (approval := approvals.in_force(pot))
    ]


def _load_approvals(actor: Staff | None, entries: Sequence[ApprovalEntry]) -> None:
    """Load the pots' approvals.

    One that the hall already holds is not recorded again, because it would then seem to cover new
    rules.
    """
    for entry in entries:
        record = {"reference": entry.reference, "approved_on": entry.approved_on}
        if not get_pot(entry.pot).approvals.filter(**record).exists():
            record_approval(
                actor=actor,
                code=entry.pot,
                reference=entry.reference,
                approved_on=entry.approved_on,
            )


BRAILLE_CARDS = Section(
    "braille_cards",
    Annotated[list[BrailleEntry], Field(max_length=MAX_CARDS)],
    _cards,
    _load_cards,
    key=lambda each: each.number,
    optional=True,
)
POT_APPROVALS = Section(
    "pot_approvals",
    Annotated[list[ApprovalEntry], Field(max_length=200)],
    _approvals,
    _load_approvals,
    key=lambda each: each.pot,
    optional=True,
)
