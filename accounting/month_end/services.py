"""This command signs a month, which then never changes."""

from datetime import date

from accounting.month_end.models import SignedMonth
from accounting.month_end.selectors import month_end_of
from core import clock, commands
from core.commands import command, note
from core.errors import Refusal
from core.timekeeping import require_trusted_clock
from hall.staff.models import Staff
from hall.staff.roles import CHAIRPERSON
from hall.staff.services.approvals import require_approval
from ledger import accounts
from ledger.models import ClosedMonth
from ledger.services import Move, post
from sessions.selectors.sessions import booking_for


@command("month.signed")
def sign_month(
    *,
    actor: Staff,
    approver: Staff | None,
    month: date,
    remark: str = "",
    version: str | None = None,
) -> SignedMonth:
    """Keep a month's statement as it stands, close its books, and book what it owes.

    The debts fall on the day of the signing, so that a file already sent to the bookkeeper is
    still the whole of the month.
    """
    require_trusted_clock()
    ending = month_end_of(month)
    name, left = f"{ending.month:%B %Y}", [step for step in ending.steps if not step.done]
    if ending.signatures:
        raise Refusal("month_signed", f"{name} is already signed.")
    if stops := [step.detail for step in left if step.if_not_done == "stops"]:
        raise Refusal("month_not_ready", f"{name} cannot be signed yet. {' '.join(stops)}")
    if version not in (None, ending.version):
        message = "The statement has changed since you opened it. Reload, and read it again."
        raise Refusal("statement_changed", message)
    doubts = [step.detail for step in left if step.if_not_done == "needs_remark"]
    if doubts and not remark:
        message = f"{' '.join(doubts)} Give the reason for signing now."
        raise Refusal("reason_needed", message, fields={"remark": message})
    chairperson = require_approval(
        actor=actor, approver=approver, roles=[CHAIRPERSON], of=f"Signing {name}"
    )
    statement = ending.statement.model_copy(update={"signed": True})
    signed = SignedMonth.objects.create(
        month=ending.month,
        statement=statement.model_dump(mode="json"),
        steps=[step.model_dump(mode="json") for step in ending.steps],
        remark=remark,
        at=clock.now(),
        entry_number=commands.current().number,
        manager=actor,
        chairperson=chairperson,
    )
    ClosedMonth.objects.create(month=ending.month)
    moves = [
        Move(debit=accounts.SHARED_OUT, credit=debt.account, cents=debt.amount_cents)
        for debt in statement.owed
    ]
    post(
        kind="month_signed",
        ref=f"month:{ending.month:%Y-%m}",
        booking=booking_for(None),
        moves=moves,
    )
    note(month=ending.month, not_done=[step.code for step in left])
    note(lines={f"{line.code}_cents": line.amount_cents for line in statement.lines})
    return signed
