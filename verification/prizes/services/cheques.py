"""These services keep the cheque register, and send on what was withheld from prizes."""

from core import clock
from core.commands import command, note
from core.errors import BadInput, Refusal
from core.questions import ask
from hall.staff.models import Staff
from ledger import accounts
from ledger.services import Move, post
from sessions.selectors.sessions import booking_for
from verification.prizes.models.payments import Cheque, Payment, Remittance
from verification.prizes.selectors.cheques import lost_in_restores, place_in_book_is_unknown
from verification.prizes.selectors.prizes import get_prize, payment_of
from verification.prizes.shapes.prizes import NewRemittance, SpoiledCheque


def write_cheque(
    *,
    actor: Staff,
    number: int,
    cents: int,
    payment: Payment | None = None,
    remittance: Remittance | None = None,
    field: str = "cheque_number",
) -> Cheque:
    if Cheque.objects.filter(number=number).exists():
        message = f"Cheque {number} is already in the register. Check the number on the cheque."
        raise Refusal("cheque_used", message, fields={field: message})
    if place_in_book_is_unknown() or any(number in gap for gap in lost_in_restores()):
        ask(
            f"The hall was restored from a backup, so cheque {number} may have been given out "
            "without being in the register. Check its stub in the cheque book.",
            yes=f"Cheque {number} is the right one",
        )
    note(cheque=number)
    return Cheque.objects.create(
        number=number,
        at=clock.now(),
        actor=actor,
        amount_cents=cents,
        payment=payment,
        remittance=remittance,
    )


@command("cheque.spoiled")
def spoil_cheque(*, actor: Staff, spoiled: SpoiledCheque) -> Cheque:
    """Mark a cheque as spoiled.

    A cheque that was issued is replaced at once for the same sum, so the books do not move.
    """
    cheque = Cheque.objects.filter(number=spoiled.number).first()
    if cheque is None:
        if spoiled.replacement_number:
            raise BadInput.at(
                "replacement_number",
                f"Cheque {spoiled.number} was never issued, so there is nothing to replace.",
            )
        cheque = write_cheque(actor=actor, number=spoiled.number, cents=0)
    elif cheque.spoiled_at:
        raise Refusal("cheque_spoiled", f"Cheque {cheque.number} is already marked as spoiled.")
    elif not spoiled.replacement_number:
        raise BadInput.at(
            "replacement_number",
            f"Cheque {cheque.number} was issued. Enter the number of the one that replaces it.",
        )
    else:
        write_cheque(
            actor=actor,
            number=spoiled.replacement_number,
            cents=cheque.amount_cents,
            payment=cheque.payment,
            remittance=cheque.remittance,
            field="replacement_number",
        )
    cheque.spoiled_at, cheque.spoiled_by, cheque.spoil_reason = clock.now(), actor, spoiled.reason
    cheque.save()
    note(spoiled=cheque.number, amount_cents=cheque.amount_cents)
    return cheque


@command("withholding.remitted")
def remit(*, actor: Staff, number: int, how: NewRemittance) -> Payment:
    payment = payment_of(get_prize(number))
    if payment is None or not payment.withheld_cents:
        raise Refusal("nothing_withheld", f"Nothing has been withheld from prize {number}.")
    if Remittance.objects.filter(payment=payment).exists():
        raise Refusal("already_remitted", f"What was withheld from prize {number} has been sent.")
    cents = payment.withheld_cents
    remittance = Remittance.objects.create(
        payment=payment, at=clock.now(), actor=actor, transfer_reference=how.transfer_reference
    )
    if how.cheque_number:
        write_cheque(actor=actor, number=how.cheque_number, cents=cents, remittance=remittance)
    post(
        kind="remittance",
        ref=f"remittance:{remittance.id}",
        booking=booking_for(None),
        moves=[Move(debit=accounts.WITHHELD, credit=accounts.BANK, cents=cents)],
    )
    note(prize=number, amount_cents=cents)
    return payment
