"""These commands count the safe, and move cash to and from the bank."""

from collections.abc import Mapping

from core import clock
from core.commands import command, note
from core.errors import BadInput, Refusal
from core.money import dollars
from hall import likely
from hall.staff.models import Staff
from ledger import accounts
from ledger.selectors import balance
from ledger.services import Move, post
from sales.cash.models.drawers import CashCount, CashMove
from sales.cash.rules.cash import worth
from sales.cash.selectors.drawers import OVER_SHORT
from sales.till.services import doubts
from sessions.selectors.sessions import booking_for


@command("safe.counted")
def count_safe(*, actor: Staff, pieces: Mapping[str, int], remark: str = "") -> CashCount:
    """Record a count of the safe.

    The first count sets the cash that the hall started with. A later one books any difference
    against the person who counted.
    """
    first = not CashCount.objects.filter(drawer=None).exists()
    counted, booked = worth(pieces), balance(accounts.SAFE)
    if first:
        doubts.question_size_of_count(pieces, likely.LARGEST_SAFE_CENTS)
    else:
        doubts.question_count(pieces, booked)
    count = CashCount.objects.create(
        pieces=pieces,
        counted_cents=counted,
        expected_cents=counted if first else booked,
        blind=False,
        remark=remark,
        at=clock.now(),
        actor=actor,
    )
    source = accounts.OPENING if first else accounts.over_short(actor.id)
    post(
        kind="opening" if first else OVER_SHORT,
        ref=f"count:{count.id}",
        booking=booking_for(None),
        moves=[Move(debit=accounts.SAFE, credit=source, cents=counted - booked)],
    )
    note(counted_cents=counted, over_cents=count.over_cents)
    return count


@command("cash.deposited")
def deposit(*, actor: Staff | None, pieces: Mapping[str, int], reference: str = "") -> CashMove:
    cents, held = worth(pieces), balance(accounts.SAFE)
    if not cents:
        raise BadInput("bad_input", "Enter the notes and coins that are going to the bank.")
    if cents > held:
        raise Refusal(
            "safe_short",
            f"The books have {dollars(held)} in the safe, and this deposit is {dollars(cents)}. "
            "Count the drawers or the safe first.",
        )
    doubts.question_size_of_count(pieces, likely.LARGEST_SAFE_CENTS)
    move = Move(debit=accounts.BANK, credit=accounts.SAFE, cents=cents)
    return _bank(actor, CashMove.Kind.DEPOSIT, move, reference, pieces)


@command("cash.withdrawn")
def withdraw(*, actor: Staff | None, amount_cents: int, reference: str = "") -> CashMove:
    doubts.question_above(likely.LARGEST_WITHDRAWAL_CENTS, amount_cents, "A withdrawal")
    move = Move(debit=accounts.SAFE, credit=accounts.BANK, cents=amount_cents)
    return _bank(actor, CashMove.Kind.WITHDRAWAL, move, reference, {})


def _bank(
    actor: Staff | None, kind: str, move: Move, reference: str, pieces: Mapping[str, int]
) -> CashMove:
    booking = booking_for(None)
    moved = CashMove.objects.create(
        kind=kind,
        amount_cents=move.cents,
        pieces=pieces,
        reference=reference,
        at=clock.now(),
        business_date=booking.business_date,
        actor=actor,
    )
    post(kind=kind, ref=f"cash:{moved.id}", booking=booking, moves=[move])
    note(amount_cents=move.cents, reference=reference)
    return moved
