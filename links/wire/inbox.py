"""This module stores another hall's message, and acts on it in the same command."""

import logging
from contextlib import suppress
from dataclasses import dataclass

from django.db import connection
from django.db.models import QuerySet
from pydantic import BaseModel, ValidationError

from core import clock
from core.commands import command, note
from core.errors import Refusal
from core.prepared import prepared
from links.joining.models import Link
from links.wire.handlers import Received, handler_of
from links.wire.models import Incoming
from links.wire.selectors import links_with_id

logger = logging.getLogger(__name__)

UNREADABLE = "It cannot be read."
FAULT = "This hall's software failed on it."

_KEEP_NEWEST = f"""
    INSERT INTO {Incoming._meta.db_table}
    (link_id, hall, topic, number, written, body, waiting, problem)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s)
    ON CONFLICT (link_id, topic, hall) DO UPDATE
    SET number = excluded.number, written = excluded.written, body = excluded.body,
    waiting = excluded.waiting, problem = excluded.problem
"""


@dataclass(frozen=True)
class Arrival:
    """This is a message as it came. `hall` is whose key it came under, whatever it may say."""

    link_id: int
    hall: int
    topic: str
    number: int
    written: str
    body: str


class _NothingNew(Exception):
    pass


@prepared
def _last_heard(link_id: int, topic: str, hall: int) -> QuerySet[Incoming]:
    return Incoming.objects.filter(link_id=link_id, topic=topic, hall=hall)


def receive(arrival: Arrival) -> None:
    """Store a message and act on it. This raises only if it could not even be stored."""
    try:
        _take(arrival)
    except _NothingNew:
        pass
    except Exception as error:
        _put_by(arrival, _problem(error))


def try_again(incoming_id: int) -> None:
    """Act on a message that is waiting. If that fails again, it was logged the first time."""
    for row in Incoming.objects.filter(id=incoming_id, waiting=True):
        with suppress(Exception):
            _take(Arrival(row.link_id, row.hall, row.topic, row.number, row.written, row.body))


def hear(link: Link, hall: int, topic: str, message: BaseModel) -> None:
    """Take a message from a hall in this process, such as a robot. A handler's error is raised."""
    last = next(iter(_last_heard(link.pk, topic, hall)), None)
    body = message.model_dump_json()
    if last is None or last.body != body or last.waiting:
        number = last.number + 1 if last else 1
        _take(Arrival(link.pk, hall, topic, number, clock.now().isoformat(), body))


def _problem(error: Exception) -> str:
    if isinstance(error, Refusal):
        return error.message[:500]
    logger.exception("Acting on another hall's message failed, and will be tried again")
    return FAULT


def _read(arrival: Arrival) -> BaseModel | None:
    handler = handler_of(arrival.topic, arrival.hall)
    try:
        return handler.shape.model_validate_json(arrival.body) if handler else None
    except ValidationError:
        return None


def _store(arrival: Arrival, body: str, waiting: bool, problem: str) -> None:
    place = (arrival.link_id, arrival.hall, arrival.topic, arrival.number, arrival.written)
    with connection.cursor() as cursor:
        cursor.execute(_KEEP_NEWEST, [*place, body, waiting, problem])


def _pass_over(arrival: Arrival, last: Incoming | None) -> None:
    """Count a message that cannot be read as heard, and let the one before it stand."""
    if last:
        _store(arrival, last.body, last.waiting, UNREADABLE)
    else:
        _store(arrival, "", False, UNREADABLE)


@command("link.heard")
def _take(arrival: Arrival, *, actor: None = None) -> None:
    last = next(iter(_last_heard(arrival.link_id, arrival.topic, arrival.hall)), None)
    # A message that is waiting may be taken again under its own number.
    if last and arrival.number < last.number + (not last.waiting):
        raise _NothingNew
    [link] = links_with_id(arrival.link_id)
    note(link=link.code, hall=arrival.hall, topic=arrival.topic)
    handler, message = handler_of(arrival.topic, arrival.hall), _read(arrival)
    if handler is None or message is None:
        _pass_over(arrival, last)
        return
    _store(arrival, arrival.body, False, "")
    if last is None or last.waiting or last.body != arrival.body:
        handler.handle(Received(link, arrival.hall, arrival.topic, message))


@command("link.message_put_by")
def _put_by(arrival: Arrival, problem: str, *, actor: None = None) -> None:
    last = next(iter(_last_heard(arrival.link_id, arrival.topic, arrival.hall)), None)
    note(hall=arrival.hall, topic=arrival.topic, only_link=True)
    if _read(arrival) is None:
        _pass_over(arrival, last)
    else:
        _store(arrival, arrival.body, True, problem)
