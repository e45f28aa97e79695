"""These services move a link's pot, which its host keeps."""

from django.db.models import Sum

from core import clock
from core.commands import command, note
from core.errors import Refusal
from core.money import dollars
from hall import likely
from hall.staff.models import Staff
from hall.staff.roles import SECOND_PERSONS
from hall.staff.services.approvals import require_approval
from ledger import accounts
from ledger.services import Move, post
from links.books.models import LinkPotMove
from links.books.selectors.pots import pot_balance, pot_of, require_no_game_in_play
from links.books.shapes import PotEntry
from links.joining.models import Link
from links.joining.selectors import hosted_link
from links.joining.services.describing import show_pot
from sales.till.services.doubts import question_above
from sessions.selectors.sessions import booking_for

Kind = LinkPotMove.Kind


def move_pot(move: LinkPotMove) -> None:
    """Write a line of the control sheet. Whoever calls this books it, and tells the halls."""
    booking = booking_for(move.booked.game.session if move.booked else None)
    move.at, move.business_date = clock.now(), booking.business_date
    change = move.added_cents - move.paid_cents + move.shortfall_cents
    move.balance_cents = pot_balance(move.link) + change
    move.save()


def tell_halls(link: Link) -> None:
    pot = pot_of(link)
    if (pot.cents, pot.count) != (link.pot_cents, link.pot_count):
        show_pot(link, cents=pot.cents, count=pot.count)


@command("link_pot.adjusted")
def adjust_pot(
    *, actor: Staff, approver: Staff | None, link_id: int, entry: PotEntry
) -> LinkPotMove:
    """Put money into the pot, or take back some of what the host put in."""
    link = hosted_link(link_id)
    require_no_game_in_play(link)
    cents, source = entry.amount_cents, accounts.LINK_POT_COST
    if entry.kind == "taken_back":
        cents, source = -cents, _source_to_repay(link, cents)
    elif not link.active:
        raise Refusal("link_ended", f"{link.name} has ended, so its pot takes no more.")
    else:
        question_above(likely.LARGEST_WITHDRAWAL_CENTS, cents, "Money for the pot")
        source = accounts.OPENING if entry.kind == "opening" else source
    if entry.kind == "opening" and link.booked_games.exists():
        message = "This pot has been played for, so it is too late for an opening balance."
        raise Refusal("pot_played_for", message)
    move = LinkPotMove(link=link, kind=entry.kind, added_cents=cents, reason=entry.reason)
    move.actor = actor
    move.approver = require_approval(
        actor=actor, approver=approver, roles=SECOND_PERSONS, of="A change to the link's pot"
    )
    move_pot(move)
    post(
        kind="link_pot_adjusted",
        ref=f"link_pot_move:{move.id}",
        booking=booking_for(None),
        moves=[Move(debit=source, credit=accounts.link_pot(link.code), cents=cents)],
    )
    tell_halls(link)
    note(link=link.code, kind=entry.kind, amount_cents=cents, reason=entry.reason)
    return move


def _source_to_repay(link: Link, cents: int) -> str:
    """Refuse to take out players' money, and return the account that put the rest in."""
    emptied = link.pot_moves.filter(paid_cents__gt=0).last()
    since = link.pot_moves.filter(id__gt=emptied.id if emptied else 0, booked=None)
    most = min(since.aggregate(cents=Sum("added_cents", default=0))["cents"], pot_balance(link))
    if cents > most:
        message = f"This hall put in {dollars(most)} of the pot. The rest is players' money."
        raise Refusal("players_money", message, fields={"amount_cents": message})
    put_in = since.filter(added_cents__gt=0).last()
    return accounts.OPENING if put_in and put_in.kind == Kind.OPENING else accounts.LINK_POT_COST
