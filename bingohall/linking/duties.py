"""This module reads from the database what the carrier should be doing."""

from dataclasses import dataclass, field

from django.conf import settings
from django.db import connection

from bingohall.linking.dialling import Host
from bingohall.linking.exchange import Place
from core.database.reading import consistent_read
from hall.details.selectors.hall import is_practice
from links.joining.models import HOST, Link, LinkedHall, LinkPort
from links.wire.models import Incoming

# Any number would do. PostgreSQL keeps each database's advisory locks apart.
CARRIER_LOCK = 75


@dataclass(frozen=True)
class Duties:
    port: LinkPort | None = None
    hosts: list[Host] = field(default_factory=list)
    # Each hall at the other end of a line, as the row that records its presence.
    others: dict[Place, Link | LinkedHall] = field(default_factory=dict)
    waiting: list[Incoming] = field(default_factory=list)

    @property
    def exist(self) -> bool:
        return bool(self.port or self.others)


def read_duties() -> Duties:
    with consistent_read():
        links = list(Link.objects.exclude(address=""))
        if not links or settings.PRACTICE or is_practice():
            return Duties()
        hosted = [link for link in links if link.is_host]
        joined = [link for link in links if not link.is_host]
        members = LinkedHall.objects.filter(link__in=hosted).exclude(number=HOST)
        others: dict[Place, Link | LinkedHall] = {(link.pk, HOST): link for link in joined}
        return Duties(
            port=LinkPort.objects.first() if any(link.active for link in hosted) else None,
            hosts=[Host(it.pk, it.address, it.host_pin, it.key) for it in joined if it.key],
            others=others | {(hall.link_id, hall.number): hall for hall in members},
            waiting=list(Incoming.objects.filter(waiting=True).order_by("number")[:100]),
        )


def take_the_lead() -> bool:
    """Say whether this process is the one to carry, for as long as this thread stays connected."""
    if connection.vendor != "postgresql":
        return True
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [CARRIER_LOCK])
        return bool(cursor.fetchone()[0])
