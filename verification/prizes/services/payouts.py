"""These services pay a prize, and make sure that it is paid only once."""

from dataclasses import asdict

from core import clock
from core.commands import command, note
from core.errors import BadInput, NotAllowed, Refusal
from core.money import dollars
from core.questions import ask
from core.words import clock_time, short_date
from games.models import Part
from hall.details.selectors.hall import the_hall
from hall.staff.models import Staff
from hall.staff.roles import MANAGER, PAYMASTER
from ledger import accounts
from ledger.selectors import balance
from ledger.services import Move, post
from sales.accounts.services.balances import refresh_devices
from sales.cash.models.drawers import Drawer
from sales.cash.services.drawers import drawer_for
from sessions.selectors.sessions import booking_for, unclosed_sessions
from verification.prizes.models.payments import Payment, SlipPrint
from verification.prizes.models.prizes import Hold, Prize
from verification.prizes.rules.payouts import Settlement, settle
from verification.prizes.selectors import prizes
from verification.prizes.selectors.paid_by_hand import may_be_paid_already
from verification.prizes.selectors.payees import account_of
from verification.prizes.services.cheques import write_cheque
from verification.prizes.shapes.prizes import NewPayment
from verification.side_prizes.selectors import why_forfeited

NEEDS = {
    "fro": "ID and an FRO check",
    "signature": "the winner's signature",
    "manager": "a manager's ruling on the unsigned ticket",
    "review": "a manager's review",
    "ruling": "a manager to apply its new ruling",
    "link": "the link's result",
}


def require_owed(number: int) -> Prize:
    prize = prizes.get_prize(number)
    if payment := prizes.payment_of(prize):
        at = payment.at.astimezone(the_hall().zone)
        raise Refusal(
            "already_paid",
            f"Prize {number} was paid by {payment.by} on {short_date(at)} at {clock_time(at)}. "
            "Do not pay it again.",
        )
    if prize.status != Prize.Status.OWED:
        raise Refusal("prize_cancelled", f"Prize {number} was cancelled. Ask the manager.")
    return prize


def require_unchanged(prize: Prize, shown_cents: int | None) -> None:
    if shown_cents not in (None, prize.amount_cents):
        raise Refusal(
            "prize_changed",
            f"Prize {prize.number} is now {dollars(prize.amount_cents)}. Check it, then pay.",
        )


def _require_payable(actor: Staff, prize: Prize, how: NewPayment) -> None:
    if holds := [hold.kind for hold in prizes.open_holds(prize)]:
        needs = " and ".join(NEEDS[kind] for kind in holds)
        raise Refusal("prize_held", f"Prize {prize.number} is waiting for {needs}.", holds=holds)
    for award in prize.side_awards.all() if prize.side_game else ():
        if why := why_forfeited(award):
            raise Refusal("receipt_refunded", f"{why} Take its prize back, and draw again.")
    plain_cash = how.method == "cash" and not how.merchandise and not prize.holds.all()
    if not (plain_cash or actor.holds(PAYMASTER, MANAGER)):
        raise NotAllowed(
            "paymaster_only", "Only the paymaster pays a cheque, goods, or a prize that was held."
        )
    require_unchanged(prize, how.amount_cents)
    if how.method == "balance" and not account_of(prize):
        raise BadInput.at("method", f"Prize {prize.number} was not won on a player's account.")
    if (how.method == "cheque") != bool(how.cheque_number):
        wrong = "Only a cheque has a number." if how.cheque_number else "Enter the cheque's number."
        raise BadInput.at("cheque_number", wrong)


def _settlement(prize: Prize, how: NewPayment) -> tuple[str, Settlement]:
    goods, goods_cents = prizes.merchandise_in(prize) if how.merchandise else ("", 0)
    if how.merchandise and not goods:
        raise Refusal("no_merchandise", f"Prize {prize.number} is paid in money only.")
    withhold = prizes.to_withhold(prize)
    if withhold > prize.amount_cents - goods_cents:
        raise Refusal("must_withhold", "Money must be withheld, so pay cash in lieu of the goods.")
    settlement = settle(
        prize.amount_cents,
        to_withhold_cents=withhold,
        merchandise_cents=goods_cents,
        in_cash=how.method == "cash",
    )
    if how.method == "cheque" and not settlement.paid_cents:
        raise Refusal("nothing_to_pay", "Nothing is left to pay, so write no cheque.")
    return goods, settlement


def _paying_drawer(actor: Staff, prize: Prize) -> Drawer | None:
    """Return the drawer that the cash leaves, or None for the safe.

    A session in which the payer is still working comes first, and among those the prize's own.
    """
    working = {each.session_id for each in Drawer.objects.filter(staff=actor, closed_at=None)}
    session = min(
        (each for each in unclosed_sessions() if each.is_open or each.id in working),
        key=lambda each: (each.id not in working, each != prize.session),
        default=None,
    )
    if session is None and not actor.holds(PAYMASTER, MANAGER):
        raise NotAllowed("paymaster_only", "Between sessions, only the paymaster pays prizes.")
    return drawer_for(staff=actor, session=session) if session else None


def _require_cash(actor: Staff, drawer: Drawer | None, cents: int) -> None:
    """Refuse a runner who lacks the cash, since they can send the winner to the paymaster.

    The paymaster has nobody to send them to, so is not refused: the Tonight page warns the manager
    instead.
    """
    if drawer and not actor.holds(PAYMASTER, MANAGER) and balance(drawer.account) < cents:
        raise Refusal(
            "not_enough_cash",
            f"The books do not show {dollars(cents)} in your hands. Report your sales or take a "
            "float, or send the winner to the paymaster.",
        )


def _book(payment: Payment, player_account: str = "") -> None:
    """Post a payment to the ledger.

    Cash goes on the books of the session whose drawer it leaves.
    """
    drawer, owed = payment.drawer, accounts.PRIZES_OWED
    cash = drawer.account if drawer else accounts.SAFE
    source = cash if payment.method == Payment.Method.CASH else player_account or accounts.BANK
    post(
        kind="prize_paid",
        ref=f"prize:{payment.prize.number}",
        booking=booking_for(drawer.session if drawer else payment.prize.session),
        moves=[
            Move(debit=owed, credit=source, cents=payment.paid_cents),
            Move(debit=owed, credit=accounts.WITHHELD, cents=payment.withheld_cents),
            Move(debit=owed, credit=accounts.MERCHANDISE, cents=payment.merchandise_cents),
            Move(debit=owed, credit=accounts.CASH_ROUNDING, cents=payment.rounding_cents),
        ],
    )


def record_payment(
    prize: Prize,
    settlement: Settlement,
    *,
    payer: Staff | None,
    method: str,
    drawer: Drawer | None = None,
    goods: str = "",
    cheque_number: int | None = None,
) -> Payment:
    """Mark the prize paid, and book it. Call it inside a command that has checked the prize."""
    payment = Payment.objects.create(
        prize=prize,
        at=clock.now(),
        actor=payer,
        method=method,
        drawer=drawer,
        merchandise=goods,
        **asdict(settlement),
    )
    if cheque_number and payer:
        write_cheque(actor=payer, number=cheque_number, cents=payment.paid_cents, payment=payment)
    account_id = account_of(prize)
    credited = accounts.player(account_id) if account_id and method == "balance" else ""
    _book(payment, credited)
    prize.status = Prize.Status.PAID
    prize.save(update_fields=["status"])
    if account_id:
        refresh_devices(account_id)  # Their device must stop saying that the prize waits.
    return payment


@command("prize.paid")
def pay_prize(*, actor: Staff, number: int, how: NewPayment) -> Payment:
    prize = require_owed(number)
    _require_payable(actor, prize, how)
    goods, settlement = _settlement(prize, how)
    in_cash = how.method == "cash" and settlement.paid_cents
    drawer = _paying_drawer(actor, prize) if in_cash else None
    _require_cash(actor, drawer, settlement.paid_cents)
    if doubt := may_be_paid_already(prize):
        advice = "If it was, hand nothing over: the paymaster marks it Already paid."
        ask(doubt, lines=[advice], yes="Not yet paid: pay it now")
    payment = record_payment(
        prize,
        settlement,
        payer=actor,
        method=how.method,
        drawer=drawer,
        goods=goods,
        cheque_number=how.cheque_number,
    )
    note(prize=number, amount_cents=prize.amount_cents, method=how.method)
    return payment


def credit_winnings(part: Part) -> None:
    """Credit what devices have won on the part to their players' balances, where allowed."""
    owed = Prize.objects.filter(closing__part=part, status=Prize.Status.OWED)
    ids = list(owed.exclude(player__dealt=None).values_list("id", flat=True))
    if not ids:  # That is most closes, and the query below is slow to build.
        return
    for prize in prizes.all_prizes().filter(id__in=ids).select_related("player__dealt"):
        assert prize.player and prize.player.dealt
        credit_prize(prize, prize.player.dealt.account_id)


def credit_prize(prize: Prize, account_id: int) -> None:
    """Credit a prize to an account, unless it is held or the winner must choose how to take it."""
    refresh_devices(account_id)
    if not prize.amount_cents or prizes.open_holds(prize) or prizes.merchandise_in(prize)[0]:
        return
    signed_for = any(hold.kind == Hold.Kind.SIGNATURE for hold in prize.holds.all())
    if signed_for and prize.session.jurisdiction.signers_choose_payment:
        return
    withhold = prizes.to_withhold(prize)
    settlement = settle(prize.amount_cents, to_withhold_cents=withhold, in_cash=False)
    record_payment(prize, settlement, payer=None, method=Payment.Method.BALANCE)


@command("slip.printed")
def print_slip(*, actor: Staff, number: int) -> SlipPrint:
    prize = prizes.get_prize(number)
    says = {"status": prize.status, "amount_cents": prize.amount_cents}
    copy = prize.prints.filter(**says).exists()
    note(session_id=prize.session_id, prize=number, copy=copy)
    return SlipPrint.objects.create(prize=prize, at=clock.now(), actor=actor, copy=copy, **says)
