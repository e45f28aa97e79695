"""This module stores a message for other halls, in the transaction of the change that caused it."""

from collections.abc import Callable
from functools import partial

from django.db import connection, transaction
from pydantic import BaseModel

from core import clock
from core.commands import current
from core.errors import TooLarge
from links.joining.models import Link
from links.wire.models import EVERY_HALL, Outgoing
from links.wire.protocol import MOST_BYTES_FROM_HOST, MOST_BYTES_FROM_MEMBER, Heading

_TABLE = Outgoing._meta.db_table
# A ball waits for this, so it is one statement.
_KEEP_NEWEST = f"""
    INSERT INTO {_TABLE} (link_id, "to", topic, number, written, body)
    VALUES (%s, %s, %s, %s, %s, %s)
    ON CONFLICT (link_id, topic, "to") DO UPDATE
    SET number = excluded.number, written = excluded.written, body = excluded.body
    WHERE {_TABLE}.body <> excluded.body
"""

# A server puts here what carries messages off. It is told whether they are urgent.
carrier: Callable[[bool], None] | None = None


def send(
    link: Link, topic: str, message: BaseModel, to: int | None = None, *, urgent: bool = True
) -> None:
    """Make this the newest message on its topic, unless it already is. Call it in a command.

    A host's goes to every member, or `to` one, and a topic must keep to one of the two. A
    member's goes to the host. One that is not `urgent`, such as the answer to a ball, waits a
    moment so that it does not compete with the ball.
    """
    hall = to if to and link.is_host else EVERY_HALL
    body = message.model_dump_json()
    # The other hall would cut the line at such a message, each time that it was sent again.
    if len(body.encode()) > (MOST_BYTES_FROM_HOST if link.is_host else MOST_BYTES_FROM_MEMBER):
        raise TooLarge("too_large", "That is too much to send to the other halls.")
    heading = Heading(topic=topic, number=current().number, written=clock.now().isoformat())
    with connection.cursor() as cursor:
        cursor.execute(_KEEP_NEWEST, [link.pk, hall, topic, heading.number, heading.written, body])
        if cursor.rowcount and carrier:
            transaction.on_commit(partial(carrier, urgent), robust=True)
