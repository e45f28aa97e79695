"""These commands draw a door prize among a session's receipts, and pay it."""

import secrets
from collections.abc import Callable, Sequence

from core import clock
from core.commands import command, note
from core.errors import BadInput, Refusal, find
from core.money import NICKEL, spoken_dollars
from floor.calling.models import DoorPrize
from floor.stage.selectors import the_stage
from floor.stage.services import announce
from hall import likely
from hall.backups import numbering
from hall.backups.lost_payments import ask_if_paid
from hall.staff.models import Staff
from ledger import accounts
from ledger.services import Move, post
from sales.cash.selectors.drawers import drawer_at_hand
from sales.cash.services.drawers import drawer_for
from sales.till.selectors.receipts import get_sale, held_lines, require_standing
from sales.till.services.doubts import question_above
from sessions.models import BingoSession, ProductKind
from sessions.selectors.sessions import booking_for, get_session, require_open
from verification.prizes.services.side_prizes import award_side_prize

Status = DoorPrize.Status


def receipts_of_players(session: BingoSession) -> list[int]:
    """Return each player's first receipt, so that buying more gives no more chances in a draw."""
    lines = held_lines().filter(sale__session=session, sale__book_sale=None, sale__book_seen=False)
    lines = lines.exclude(kind=ProductKind.GOODS).order_by("sale__number")
    by_player: dict[int, int] = {}
    # A receipt with no regular book behind it is tied to its player's first all the same.
    for number, sale, first in lines.values_list("sale__number", "sale", "sale__first_sale"):
        by_player.setdefault(first or sale, number)
    return list(by_player.values())


def receipts_in_the_draw(session: BingoSession) -> list[int]:
    """Return the receipts that can win a door prize, leaving out any that has been drawn."""
    drawn = set(session.door_prizes.values_list("sale__number", flat=True))
    return [each for each in receipts_of_players(session) if each not in drawn]


def _words(prize: DoorPrize) -> str:
    what = (
        prize.name if prize.merchandise else f"{prize.name}, {spoken_dollars(prize.amount_cents)}"
    )
    return f"Door prize: receipt {prize.receipt} wins {what}."


@command("door_prize.drawn", urgent=True)
def draw_door_prize(
    *,
    actor: Staff | None,
    session_id: int,
    name: str,
    amount_cents: int,
    merchandise: bool = False,
    pick: Callable[[Sequence[int]], int] = secrets.choice,
) -> DoorPrize:
    """Draw a receipt. Only a simulation, which must repeat itself, passes its own `pick`."""
    session = require_open(get_session(session_id))
    if not merchandise and (amount_cents % NICKEL or not amount_cents):
        raise BadInput.at("amount_cents", "A cash prize is 5¢ or more, in steps of 5¢.")
    if waiting := session.door_prizes.filter(status=Status.DRAWN).first():
        message = f"Receipt {waiting.receipt} has yet to collect. Pay it, or mark it unclaimed."
        raise Refusal("draw_waiting", message)
    entries = receipts_in_the_draw(session)
    if not entries:
        raise Refusal("no_entries", "No receipt of this session is left to draw from.")
    question_above(likely.LARGEST_DOOR_PRIZE_CENTS, amount_cents, "A door prize")
    prize = session.door_prizes.create(
        name=name,
        amount_cents=amount_cents,
        merchandise=merchandise,
        at=clock.now(),
        drawn_by=actor,
        entries=len(entries),
        sale=get_sale(pick(entries)),
    )
    announce(session, _words(prize))
    note(session_id=session_id, door_prize=prize.id, receipt=prize.receipt, entries=len(entries))
    return prize


def _settle(actor: Staff, door_prize_id: int, status: DoorPrize.Status) -> DoorPrize:
    prize = find(DoorPrize.objects.all(), "such door prize", id=door_prize_id)
    if prize.status != Status.DRAWN:
        raise Refusal(
            "already_settled", f"That door prize is already {prize.get_status_display().lower()}."
        )
    prize.status, prize.settled_at, prize.settled_by = status, clock.now(), actor
    prize.save()
    if the_stage().announcement == _words(prize):
        announce(prize.session, "")
    note(session_id=prize.session_id, door_prize=prize.id)
    return prize


def _put_on_a_slip(prize: DoorPrize) -> None:
    prize.status = Status.ON_A_SLIP
    prize.slip = award_side_prize(
        prize.session,
        game="Door prize",
        what=prize.name,
        cents=prize.amount_cents,
        holds=[prize.session.jurisdiction.large_prize_hold],
        goods=prize.merchandise,
    )
    prize.save()
    note(prize=prize.prize_number)


@command("door_prize.paid", urgent=True)
def pay_door_prize(*, actor: Staff, door_prize_id: int) -> DoorPrize:
    """Pay a door prize from the payer's drawer, or from the safe if the session has closed.

    One that is large enough to be held goes on a prize slip, to be checked and paid as any other.
    """
    prize = _settle(actor, door_prize_id, Status.PAID)
    session = prize.session
    require_standing(prize.sale)
    if any(prize.at < restore.at for restore in numbering.restores()):
        ask_if_paid(prize.name)
    if prize.is_large:
        source = accounts.PRIZES_OWED
        _put_on_a_slip(prize)
    elif prize.merchandise:
        source = accounts.MERCHANDISE
    elif session.status == BingoSession.Status.CLOSED:
        source = accounts.SAFE
    else:
        drawer = drawer_at_hand(actor, session) or drawer_for(staff=actor, session=session)
        source = drawer.account
    move = Move(debit=accounts.DOOR_PRIZES, credit=source, cents=prize.amount_cents)
    post(kind="door_prize", ref=f"door:{prize.id}", booking=booking_for(session), moves=[move])
    return prize


@command("door_prize.unclaimed", urgent=True)
def pass_door_prize(*, actor: Staff, door_prize_id: int) -> DoorPrize:
    return _settle(actor, door_prize_id, Status.UNCLAIMED)
