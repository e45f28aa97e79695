"""These commands hold a prize, and release each hold by recording what it waited for.

The winner's details and the reasons given stay out of the audit trail, which can never be erased.
"""

from typing import Any

from core import clock
from core.commands import command, note
from core.errors import BadInput, Refusal
from core.money import dollars
from core.questions import ask
from hall import likely
from hall.staff.models import Staff
from hall.staff.roles import MANAGER
from hall.staff.services.approvals import require_role
from verification.prizes.models.payments import WinnerDetails
from verification.prizes.models.prizes import Hold
from verification.prizes.selectors.prizes import get_prize, open_holds
from verification.prizes.services.payouts import NEEDS, credit_prize, credit_winnings, require_owed
from verification.prizes.services.tickets import disallow_ticket
from verification.prizes.shapes.prizes import FroCheck, Review, Signature, TicketRuling


def _open_hold(number: int, kind: Hold.Kind) -> Hold:
    prize = require_owed(number)
    note(session_id=prize.session_id, prize=number, hold=kind)
    for hold in open_holds(prize):
        if hold.kind == kind:
            return hold
    raise Refusal("not_held", f"Prize {number} is not waiting for {NEEDS[kind]}.")


def _release(hold: Hold, by: Staff, result: str, **record: Any) -> None:
    Hold.objects.filter(id=hold.id).update(
        released_at=clock.now(), released_by=by, result=result, **record
    )
    if account_id := hold.prize.account_id:
        credit_prize(get_prize(hold.prize.number), account_id)
    elif hold.prize.closing and result != Hold.Result.DISALLOWED:
        credit_winnings(hold.prize.closing.part)


def _keep_details(hold: Hold, **details: str) -> None:
    WinnerDetails.objects.update_or_create(
        prize=hold.prize, defaults={"at": clock.now(), **details}
    )


@command("hold.released")
def record_fro_check(*, actor: Staff, number: int, check: FroCheck) -> None:
    hold = _open_hold(number, Hold.Kind.FRO)
    if any(each.kind == Hold.Kind.LINK for each in open_holds(hold.prize)):
        raise Refusal(
            "waits_for_link",
            f"Prize {number} may still change. Make the check once the link's result is in.",
        )
    cents, most = check.withheld_cents or 0, hold.prize.amount_cents
    if check.result == "clear" and cents:
        raise BadInput.at("withheld_cents", "A clear check withholds nothing.")
    if check.result == "withhold" and not 0 < cents <= most:
        raise BadInput.at("withheld_cents", f"Enter the amount to withhold, up to {dollars(most)}.")
    if likely.withholding_is_unlikely(withheld_cents=cents, prize_cents=most):
        ask(f"Withhold only {dollars(cents)} of this {dollars(most)} prize?")
    _keep_details(hold, name=check.name, id_kind=check.id_kind, fro_reference=check.reference)
    _release(hold, actor, check.result, withheld_cents=cents)
    note(result=check.result, withheld_cents=cents)


@command("hold.released")
def record_signature(*, actor: Staff, number: int, signature: Signature) -> None:
    hold = _open_hold(number, Hold.Kind.SIGNATURE)
    if not signature.card_inspected:
        raise BadInput.at("card_inspected", "Inspect the winning card first.")
    _keep_details(hold, name=signature.name, address=signature.address, phone=signature.phone)
    _release(hold, actor, Hold.Result.SIGNED)


@command("ticket.ruled_on", urgent=True)
def rule_on_ticket(
    *, actor: Staff, approver: Staff | None, number: int, ruling: TicketRuling
) -> None:
    hold = _open_hold(number, Hold.Kind.MANAGER)
    result = Hold.Result.ALLOWED if ruling.allow else Hold.Result.DISALLOWED
    manager = require_role(actor=actor, approver=approver, roles=[MANAGER], of="This decision")
    _release(hold, manager, result, reason=ruling.reason, photo_id_seen=ruling.photo_id_seen)
    note(result=result, photo_id_seen=ruling.photo_id_seen)
    if not ruling.allow:
        # Holds that only the pot called for go with it; any still due are placed again.
        Hold.objects.filter(prize=hold.prize, kind__in=Hold.BY_AMOUNT, released_at=None).delete()
        disallow_ticket(hold.prize, f"The unsigned ticket of prize {number} was disallowed.")


@command("prize.held")
def hold_for_review(*, actor: Staff | None, number: int, reason: str) -> None:
    prize = require_owed(number)
    if any(hold.kind == Hold.Kind.REVIEW for hold in open_holds(prize)):
        raise Refusal("already_held", f"Prize {number} is already waiting for the manager.")
    again = {"released_at": None, "released_by": None, "result": "", "reason": ""}
    Hold.objects.update_or_create(
        prize=prize, kind=Hold.Kind.REVIEW, defaults={"question": reason, **again}
    )
    note(session_id=prize.session_id, prize=number)


@command("hold.released")
def end_review(*, actor: Staff, approver: Staff | None, number: int, review: Review) -> None:
    hold = _open_hold(number, Hold.Kind.REVIEW)
    manager = require_role(actor=actor, approver=approver, roles=[MANAGER], of="This decision")
    record = {"reason": review.reason, "photo_id_seen": review.photo_id_seen}
    _release(hold, manager, Hold.Result.ALLOWED, **record)
