"""This service keeps the host's side of a linked game: its account with each hall, and the pot."""

from collections.abc import Sequence

from django.db.models import Sum

from ledger import accounts
from ledger.services import Move, bring_to
from links.books.models import BookedGame, LinkPotMove
from links.books.rules.lines import SettlementLine
from links.books.rules.pots import PotChange, pot_change, shortfall
from links.books.selectors.pots import pot_balance
from links.books.services.pots import move_pot, tell_halls
from links.joining.models import Link
from links.play.messages import Notice
from sessions.selectors.sessions import booking_for


def keep_link_books(
    link: Link, booked: BookedGame, notice: Notice, lines: Sequence[SettlementLine]
) -> None:
    """Book the other side of every hall's line. The host's own two sides cancel out."""
    change = PotChange()
    if booked.decided:
        before, won_on = notice.pot.cents, booked.won_on
        change = pot_change(notice.terms, notice.prizes, lines, before=before, won_on=won_on)
    made_up = _bring_pot_to(link, booked, change)
    waiting, pot = accounts.link_prizes(link.code), accounts.link_pot(link.code)
    shares = accounts.link_shares(booked.game.code)
    moves = [
        Move(debit=waiting, credit=pot, cents=change.added_cents - change.paid_cents),
        Move(debit=accounts.ERRORS, credit=pot, cents=made_up),
        Move(debit=shares, credit=waiting, cents=change.covered_cents),
    ]
    for line in lines:
        account = accounts.link(link.code, line.hall)
        moves += [
            Move(debit=account, credit=waiting, cents=line.owes_cents - line.won_cents),
            Move(debit=accounts.ERRORS, credit=account, cents=line.miscall_cents),
        ]
    booking = booking_for(booked.game.session)
    bring_to(kind="hosted_game", ref=booked.host_ref, booking=booking, moves=moves)
    tell_halls(link)


def _bring_pot_to(link: Link, booked: BookedGame, change: PotChange) -> int:
    """Move the pot by whatever this game has yet to, and return all that the host makes up."""
    fields = ("added_cents", "paid_cents", "shortfall_cents")
    added, paid, made_up = booked.pot_moves.aggregate(*(Sum(f, default=0) for f in fields)).values()
    played_since = link.booked_games.filter(id__gt=booked.id).exclude(decided=True, won_on=None)
    to_spare = 0 if played_since.exists() else pot_balance(link)
    short = shortfall(change, so_far=added - paid + made_up, to_spare=to_spare)
    if (added, paid) == (change.added_cents, change.paid_cents):
        return int(made_up)
    move_pot(
        LinkPotMove(
            link=link,
            booked=booked,
            kind=LinkPotMove.Kind.GAME,
            added_cents=change.added_cents - added,
            paid_cents=change.paid_cents - paid,
            shortfall_cents=short - made_up,
        )
    )
    return short
