"""These selectors read the cheque register, and what has been withheld from prizes."""

from django.db.models import F, QuerySet

from hall.backups import numbering
from verification.prizes.models.payments import Cheque, Payment
from verification.prizes.selectors.prizes import standing_number
from verification.prizes.shapes.prizes import ChequeState, Withholding


def register() -> QuerySet[Cheque]:
    related = ("actor", "payment__prize", "remittance__payment__prize")
    return Cheque.objects.select_related(*related).order_by("-number")


def next_cheque_number() -> int | None:
    """Return the next free number after the cheque written last, or None if that is unknown.

    The highest number would not do, since a new cheque book may start lower.
    """
    last = Cheque.objects.order_by("id").last()
    if last is None or place_in_book_is_unknown():
        return None
    lost = lost_in_restores()
    later = set(Cheque.objects.filter(number__gt=last.number).values_list("number", flat=True))
    number = last.number + 1
    while (gap := next((each for each in lost if number in each), None)) or number in later:
        number = gap.stop if gap else number + 1
    return number


def place_in_book_is_unknown() -> bool:
    """Tell whether no cheque has been written since the last restore.

    Until one has, only the paper cheque book shows which number is next.
    """
    return any(
        Cheque.objects.count() == entry.facts["cheques_in_register"]
        for entry in numbering.restores()[-1:]
    )


def lost_in_restores() -> list[range]:
    """Return the numbers between the last cheque before each restore and the first after it."""
    lost = []
    for entry in numbering.restores():
        kept = entry.facts["cheques_in_register"]
        numbers = Cheque.objects.order_by("id").values_list("number", flat=True)
        either_side = list(numbers[kept - 1 : kept + 1]) if kept else [0, *numbers[:1]]
        if len(either_side) == 2:
            lost.append(range(either_side[0] + 1, either_side[1]))
    return lost


def cheque_state(cheque: Cheque) -> ChequeState:
    payment = cheque.remittance.payment if cheque.remittance else cheque.payment
    return ChequeState.model_validate(
        {
            "number": cheque.number,
            "at": cheque.at,
            "amount_cents": cheque.amount_cents,
            "spoiled_at": cheque.spoiled_at,
            "spoil_reason": cheque.spoil_reason,
            "by": cheque.actor.name,
            "purpose": "remittance" if cheque.remittance else "prize" if payment else "blank",
            "prize_number": payment.prize.number if payment else None,
        }
    )


def withheld_payments() -> QuerySet[Payment]:
    """Return the payments from which money was withheld, with those not yet remitted first."""
    return (
        Payment.objects.filter(withheld_cents__gt=0)
        .select_related("prize", "remittance")
        .prefetch_related("remittance__cheques")
        .order_by(F("remittance__id").desc(nulls_first=True), "id")
    )


def withholding(payment: Payment) -> Withholding:
    sent = getattr(payment, "remittance", None)
    return Withholding(
        prize_number=payment.prize.number,
        at=payment.at,
        amount_cents=payment.withheld_cents,
        remitted_at=sent.at if sent else None,
        cheque_number=standing_number(sent.cheques.all()) if sent else None,
        transfer_reference=sent.transfer_reference if sent else "",
    )
