"""This module records which halls are connected, since the rules of play depend on it."""

import logging

from core.commands import command, note
from links.halls import HOST
from links.joining.models import Link, LinkPort
from links.wire.handlers import tell_watchers

logger = logging.getLogger(__name__)


@command("link.presence_changed", urgent=True)
def set_connected(
    *,
    link_id: int,
    hall: int,
    connected: bool,
    trouble: str = "",
    tell: bool = True,
    actor: None = None,
) -> None:
    """Record that a member is connected to this host or lost, or this member to its host."""
    link = Link.objects.get(id=link_id)
    row = link if hall == HOST else link.halls.get(number=hall)
    was, row.connected, row.trouble = row.connected, connected and row.active, trouble
    row.save(update_fields=["connected", "trouble"])
    note(link=link.code, hall=hall, connected=row.connected)
    if tell and row.connected != was:
        tell_watchers(link, hall, "back" if row.connected else "lost")


def record_presence(link_id: int, hall: int, connected: bool, trouble: str) -> None:
    """Record it even if acting on it fails, so that no lost hall is ever shown as present."""
    try:
        set_connected(link_id=link_id, hall=hall, connected=connected, trouble=trouble)
    except Exception:
        logger.exception("Acting on a linked hall's coming or going failed")
        set_connected(link_id=link_id, hall=hall, connected=connected, trouble=trouble, tell=False)


@command("link.port_changed")
def record_port_trouble(*, trouble: str, actor: None = None) -> None:
    LinkPort.objects.update(trouble=trouble)
    note(open=not trouble, only_link=True)
