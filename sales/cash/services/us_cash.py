"""These services follow U.S. notes from the drawer to the bank.

The notes are never given as change or paid as a prize.
"""

from core import clock
from core.commands import command, note
from core.errors import BadInput
from core.money import dollars
from core.questions import ask
from hall import likely
from hall.details.selectors.hall import the_hall
from hall.staff.models import Staff
from ledger import accounts
from ledger.selectors import balance
from ledger.services import Booking, Move, post
from sales.cash.models.drawers import Drawer
from sales.cash.models.us_cash import UsCashMove
from sales.cash.rules.us_cash import carried_at
from sales.cash.selectors.drawers import COUNT, OVER_SHORT
from sales.cash.selectors.us_cash import Notes, notes_in_safe, notes_moved, notes_taken
from sales.till.services import doubts
from sessions.selectors.sessions import booking_for

Kind = UsCashMove.Kind


def _worth(us_cents: int, pile: Notes, rate_cents: int) -> int:
    if us_cents and not (pile.us_cents or rate_cents):
        raise BadInput.at("us_cents", "No rate is posted for U.S. cash, so it cannot be valued.")
    return carried_at(
        us_cents, of_us_cents=pile.us_cents, worth_cents=pile.worth_cents, rate_cents=rate_cents
    )


def _record(actor: Staff, booking: Booking, **facts: object) -> UsCashMove:
    moved = UsCashMove.objects.create(
        at=clock.now(), business_date=booking.business_date, actor=actor, **facts
    )
    note(us_cents=moved.us_cents)
    return moved


def count_drawer_notes(*, actor: Staff, drawer: Drawer, us_cents: int) -> None:
    """Record the U.S. notes in a drawer's count.

    The notes go to the safe, and any difference is booked against the drawer's holder.
    """
    taken, earlier = notes_taken(drawer), notes_moved(drawer.us_counts.all())
    if not (us_cents or taken.us_cents or earlier.us_cents):
        return
    booking, account = booking_for(drawer.session), accounts.us_in_drawer(drawer.id)
    moved = _record(
        actor,
        booking,
        kind=Kind.DRAWER,
        drawer=drawer,
        us_cents=us_cents - earlier.us_cents,
        worth_cents=_worth(us_cents, taken, drawer.session.rules.us_rate_cents)
        - earlier.worth_cents,
        over_us_cents=us_cents - taken.us_cents,
    )
    handed_in = Move(debit=accounts.US_IN_SAFE, credit=account, cents=moved.worth_cents)
    post(kind=COUNT, ref=f"us:{moved.id}", booking=booking, moves=[handed_in])
    short = Move(debit=accounts.over_short(drawer.staff_id), credit=account, cents=balance(account))
    post(kind=OVER_SHORT, ref=f"us:{moved.id}", booking=booking, moves=[short])


@command("us_cash.counted")
def count_safe_notes(*, actor: Staff, us_cents: int) -> UsCashMove:
    held, booking = notes_in_safe(), booking_for(None)
    doubts.question_us_count(us_cents, held.us_cents)
    over = us_cents - held.us_cents
    worth = _worth(us_cents, held, the_hall().rules.us_rate_cents) - held.worth_cents
    moved = _record(
        actor, booking, kind=Kind.SAFE, us_cents=over, worth_cents=worth, over_us_cents=over
    )
    move = Move(debit=accounts.US_IN_SAFE, credit=accounts.over_short(actor.id), cents=worth)
    post(kind=OVER_SHORT, ref=f"us:{moved.id}", booking=booking, moves=[move])
    return moved


@command("us_cash.deposited")
def deposit_notes(
    *, actor: Staff, us_cents: int, banked_cents: int, reference: str = ""
) -> UsCashMove:
    """Record U.S. notes sold to the bank.

    What the bank gave, less what the hall gave, is booked as the gain or loss on exchange.
    """
    held, booking = notes_in_safe(), booking_for(None)
    if not 0 < us_cents <= held.us_cents:
        message = (
            f"The books have US{dollars(held.us_cents)} in the safe. Count it if they are wrong."
        )
        raise BadInput.at("us_cents", message)
    worth = _worth(us_cents, held, 0)
    if not worth // 2 <= banked_cents <= worth * 2:
        raise BadInput.at("banked_cents", f"Check it: the hall gave {dollars(worth)} for these.")
    if likely.rate_is_far_from(banked_cents, worth):
        ask(f"Did the bank give {dollars(banked_cents)}? The hall gave {dollars(worth)} for these.")
    moved = _record(
        actor,
        booking,
        kind=Kind.DEPOSIT,
        us_cents=-us_cents,
        worth_cents=-worth,
        banked_cents=banked_cents,
        reference=reference,
    )
    moves = [
        Move(debit=accounts.BANK, credit=accounts.US_IN_SAFE, cents=worth),
        Move(debit=accounts.BANK, credit=accounts.EXCHANGE, cents=banked_cents - worth),
    ]
    post(kind="deposit", ref=f"us:{moved.id}", booking=booking, moves=moves)
    return moved
