"""This command records a prize that was paid from a fallback sheet, or lost in a restore."""

from contextlib import nullcontext

from core import clock
from core.commands import command, note
from core.errors import BadInput, Refusal, find
from core.money import dollars, nearest_nickel
from core.questions import ask
from hall.staff.models import Staff
from hall.staff.roles import MANAGER
from hall.staff.services.approvals import require_role
from ledger import accounts
from sales.cash.services.drawers import drawer_that_took_it
from sessions.services.incidents import log_incident
from verification.prizes.models.payments import Payment
from verification.prizes.models.prizes import Hold, Prize, PrizeLine, Purse
from verification.prizes.rules.payouts import settle
from verification.prizes.selectors import prizes
from verification.prizes.selectors.paid_by_hand import possible_payers
from verification.prizes.services.payouts import (
    NEEDS,
    record_payment,
    require_owed,
    require_unchanged,
)
from verification.prizes.services.purses import owe, place_holds
from verification.prizes.shapes.prizes import PaidByHand

# These are done before a winner is paid, or never. A manager can still rule on the other holds.
CHECKS_AT_THE_DESK = (Hold.Kind.FRO, Hold.Kind.SIGNATURE)
NOT_DONE = "It was paid by hand without this."


@command("prize.paid_by_hand")
def record_paid_by_hand(
    *, actor: Staff, approver: Staff | None, number: int, paid: PaidByHand
) -> Payment:
    """Book what was really handed over, from the cash of whoever handed it over.

    Too much is the hall's loss, and too little leaves the rest owed on a new slip.
    """
    prize = require_owed(number)
    closing, in_cash = prize.closing, paid.cheque_number is None
    require_unchanged(prize, paid.amount_cents)
    payer = actor
    if paid.staff_id not in (None, actor.id):
        payer = find(possible_payers(prize, actor), "such payer in that session", id=paid.staff_id)
    withheld = prizes.to_withhold(prize)
    due = settle(prize.amount_cents, to_withhold_cents=withheld, in_cash=in_cash).paid_cents
    handed = due if paid.paid_cents is None else paid.paid_cents
    if closing is None and handed != due:
        message = f"Prize {number} is not a bingo's, so it is marked paid only for {dollars(due)}."
        raise Refusal("not_from_a_sheet", message)
    if in_cash:
        _require_cash_to_have_left(prize, payer, handed)
    skipped = _skipped_checks(prize)
    if faults := _faults(handed, due, skipped):
        ask(f"Prize {number} was not paid as it should have been.", lines=faults, yes="Record it")
    if skipped or handed > due or payer != actor:
        manager = require_role(actor=actor, approver=approver, roles=[MANAGER], of="This entry")
        Hold.objects.filter(id__in=[hold.id for hold in skipped]).update(
            released_at=clock.now(),
            released_by=manager,
            result=Hold.Result.ALLOWED,
            reason=NOT_DONE,
        )
    if handed != due:
        _restate(prize, handed + withheld)
    from_drawer = drawer_that_took_it(staff=payer, session=prize.session)
    with from_drawer if in_cash else nullcontext() as drawer:
        payment = record_payment(
            prize,
            settle(prize.amount_cents, to_withhold_cents=withheld, in_cash=in_cash),
            payer=payer,
            method=Payment.Method.CASH if in_cash else Payment.Method.CHEQUE,
            drawer=drawer,
            cheque_number=paid.cheque_number,
        )
    if closing:
        place_holds(closing.part)
    note(prize=number, paid_cents=handed, due_cents=due, paid_by=payer.username)
    if faults:
        text = f"Prize {number} was paid by hand, by {payer.name}. {' '.join(faults)}"
        log_incident(actor=actor, session_id=prize.session_id, kind="paid_by_hand", text=text)
    return payment


def _require_cash_to_have_left(prize: Prize, payer: Staff, cents: int) -> None:
    if cents != nearest_nickel(cents):
        raise BadInput.at("paid_cents", "Cash is paid to the nearest 5¢. Check the amount.")
    if prize.session.closed_at and not prize.session.drawers.filter(staff=payer).exists():
        raise BadInput.at("staff_id", f"{payer.name} had no cash in {prize.session}.")


def _skipped_checks(prize: Prize) -> list[Hold]:
    """Return the desk checks that were left out, or refuse if any other hold is still open."""
    holds = prizes.open_holds(prize)
    if rulings := [hold.kind for hold in holds if hold.kind not in CHECKS_AT_THE_DESK]:
        needs = " and ".join(NEEDS[kind] for kind in rulings)
        raise Refusal(
            "prize_held",
            f"Prize {prize.number} first needs {needs}, which settles what was due.",
            holds=rulings,
        )
    return holds


def _faults(handed: int, due: int, skipped: list[Hold]) -> list[str]:
    faults = [f"It was paid without {NEEDS[hold.kind]}." for hold in skipped]
    compared = f"{dollars(handed)} was paid, and {dollars(due)} was due."
    if handed > due:
        faults.append(f"{compared} The extra {dollars(handed - due)} is the hall's loss.")
    if handed < due:
        faults.append(f"{compared} The rest stays owed, on a new slip.")
    return faults


def _restate(prize: Prize, cents: int) -> None:
    """Bring the slip to `cents`. The part's own prize changes before a pot does."""
    assert prize.closing
    shares = sorted(prizes.shares_in(prize).items(), key=lambda share: share[0].play_id is not None)
    extra = cents - prize.amount_cents
    if extra > 0:
        purse = shares[0][0]
        PrizeLine.objects.create(prize=prize, purse=purse, amount_cents=extra)
        purse.overpaid_cents += extra
        purse.save(update_fields=["overpaid_cents"])
        owe(prize.closing, "prize", {accounts.ERRORS: extra})
    else:
        _move_to_new_slip(prize, shares, -extra)
    prize.amount_cents = cents
    prize.save(update_fields=["amount_cents"])


def _move_to_new_slip(prize: Prize, shares: list[tuple[Purse, int]], cents: int) -> None:
    rest = Prize.objects.create(
        number=prizes.next_prize_number(),
        session=prize.session,
        closing=prize.closing,
        player_id=prize.player_id,
        at=clock.now(),
        amount_cents=cents,
    )
    for purse, share in shares:
        if moved := min(share, cents):
            PrizeLine.objects.create(prize=prize, purse=purse, amount_cents=-moved)
            PrizeLine.objects.create(prize=rest, purse=purse, amount_cents=moved)
            cents -= moved
    note(rest_on_prize=rest.number)
