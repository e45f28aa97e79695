"""These handlers take the host's settlement statement, and a member's check of it."""

from core.errors import Refusal
from core.money import dollars
from links.books.messages import TOPIC, Check, Statement
from links.books.selectors.accounts import books_of
from links.books.services.accounts import undo_write_offs
from links.books.services.games import settle
from links.books.services.statements import check_statements, keep_statement
from links.joining.models import Ending, Link
from links.play.models import LinkedGame
from links.wire.handlers import Change, Received, on_hall_change, receives


@receives(TOPIC, Statement, sender="host")
def check_statement(received: Received[Statement]) -> None:
    keep_statement(received.link, received.message)
    check_statements(received.link, received.message.month)


@receives(TOPIC, Check, sender="member")
def note_check(received: Received[Check]) -> None:
    """Do nothing more: the host's pages read each check from the stored message."""


@on_hall_change
def stop_waiting_for_the_link(link: Link, hall: int, change: Change) -> None:
    """Lift the holds of a member that is out of the link, and will hear no more rulings."""
    if change == "gone" and not link.is_host:
        waiting = LinkedGame.objects.filter(link=link, game__parts__closings__waits_for_link=True)
        for linked in waiting.distinct():
            if linked.notice:
                settle(link=link, game=linked.game, notice=linked.notice, report=linked.report)


@on_hall_change
def settle_by_statements_again(link: Link, hall: int, change: Change) -> None:
    if change == "joined":
        undo_write_offs(link, hall if link.is_host else link.own_number)


@on_hall_change
def require_books_wound_up(link: Link, hall: int, change: Change) -> None:
    """Refuse to close a link while its halls have a statement to come."""
    if not (link.is_host and link.halls.filter(number=hall, ended=Ending.CLOSED).exists()):
        return
    books = books_of(link)
    if books.pot.cents or books.to_state:
        pot = f", and share out the pot's {dollars(books.pot.cents)}" if books.pot.cents else ""
        raise Refusal("link_unsettled", f"First draw up a last statement under Link money{pot}.")
