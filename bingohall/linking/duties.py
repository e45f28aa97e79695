"""This module reads from the database what the carrier should be doing."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.conf import settings

from bingohall.linking.dialling import Host
from bingohall.linking.exchange import Place
from core import clock
from core.database.reading import consistent_read
from hall.details.selectors.hall import is_practice
from links.halls import HOST
from links.joining.messages import TOPIC
from links.joining.models import Link, LinkedHall, LinkPort
from links.wire.models import Incoming, Outgoing

TRIES_TO_TELL_FOR = timedelta(days=14)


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


def _is_carried(link: Link) -> bool:
    """Say whether a link needs the network. One that has ended does until the other side knows."""
    if link.active:
        return True
    if link.is_host and not link.halls.exclude(trouble="").exists():
        return False
    written = Outgoing.objects.get(link=link, topic=TOPIC).written
    return clock.now() - datetime.fromisoformat(written) < TRIES_TO_TELL_FOR


def read_duties() -> Duties:
    with consistent_read():
        links = list(Link.objects.exclude(address=""))
        if not links or settings.PRACTICE or is_practice():
            return Duties()
        hosted = [link for link in links if link.is_host]
        joined = [link for link in links if not link.is_host]
        members = LinkedHall.objects.filter(link__in=hosted).exclude(number=HOST)
        others: dict[Place, Link | LinkedHall] = {(link.pk, HOST): link for link in joined}
        to_call = [link for link in joined if link.key and _is_carried(link)]
        return Duties(
            port=LinkPort.objects.first() if any(map(_is_carried, hosted)) else None,
            hosts=[Host(link.pk, link.address, link.host_pin, link.key) for link in to_call],
            others=others | {(hall.link_id, hall.number): hall for hall in members},
            waiting=list(Incoming.objects.filter(waiting=True).order_by("number")[:100]),
        )
