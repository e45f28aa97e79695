"""This module finds where two halls left off, and whether either has gone back to a backup."""

from dataclasses import dataclass
from datetime import datetime

from core import clock
from core.audit.models import AuditEntry
from core.commands import command, note
from links.joining.models import LinkedHall
from links.wire.models import EVERY_HALL, Incoming, Outgoing
from links.wire.protocol import Mark, framed


@dataclass(frozen=True)
class Parcel:
    """This is a stored message, encoded once for every hall that is to get it."""

    link_id: int
    to: int
    topic: str
    number: int
    frame: bytes


def parcel_of(row: Outgoing) -> Parcel:
    frame = framed(row.topic, row.number, row.written, row.body)
    return Parcel(row.link_id, row.to, row.topic, row.number, frame)


def last_heard(link_id: int, hall: int) -> Mark:
    """Mark the last message heard. Messages come in order, so all before it have come too."""
    rows = Incoming.objects.filter(link_id=link_id, hall=hall, number__gt=0).order_by("number")
    last = rows.last()
    return Mark(number=last.number, written=last.written) if last else Mark()


def was_written_here(mark: Mark) -> bool:
    """Say whether this hall's history holds a message. After a restore it may not."""
    at = AuditEntry.objects.filter(number=mark.number).values_list("at", flat=True).first()
    return mark.number == 0 or at == datetime.fromisoformat(mark.written)


def backlog(link_id: int, hall: int, since: int) -> list[Parcel]:
    """List what a hall lacks. One command may write several, so its last is sent again."""
    rows = Outgoing.objects.filter(link_id=link_id, to__in=[EVERY_HALL, hall], number__gte=since)
    return [parcel_of(row) for row in rows.order_by("number", "id")]


@command("link.hall_restored")
def start_again_with(*, link_id: int, hall: int, actor: None = None) -> None:
    """Forget a restored hall's numbers, so that it is heard again. What it said is kept."""
    Incoming.objects.filter(link_id=link_id, hall=hall).update(number=0)
    LinkedHall.objects.filter(link_id=link_id, number=hall).update(restored_at=clock.now())
    note(link_id=link_id, hall=hall)
