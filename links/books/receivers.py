"""These handlers take the host's settlement statement, and a member's check of it."""

from links.books.messages import TOPIC, Check, Statement
from links.books.services.statements import check_statements, keep_statement
from links.wire.handlers import Received, receives


@receives(TOPIC, Statement, sender="host")
def check_statement(received: Received[Statement]) -> None:
    keep_statement(received.link, received.message)
    check_statements(received.link, received.message.month)


@receives(TOPIC, Check, sender="member")
def note_check(received: Received[Check]) -> None:
    """Do nothing more: the host's pages read each check from the stored message."""
