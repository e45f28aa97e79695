"""This module stores a message for other halls, in the transaction of the change that caused it."""

from collections.abc import Callable
from functools import partial

from django.db import connection, transaction
from pydantic import BaseModel

from core import clock
from core.commands import current
from links.joining.models import Link
from links.wire.models import EVERY_HALL, Outgoing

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
    stamp = [current().number, clock.now().isoformat()]
    hall = to if to and link.is_host else EVERY_HALL
    with connection.cursor() as cursor:
        cursor.execute(_KEEP_NEWEST, [link.pk, hall, topic, *stamp, message.model_dump_json()])
        if cursor.rowcount and carrier:
            transaction.on_commit(partial(carrier, urgent), robust=True)
