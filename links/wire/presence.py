"""This module records which halls are connected, since the rules of play depend on it."""

from core.commands import command, note
from links.joining.models import HOST, Link
from links.wire.handlers import tell_watchers


@command("link.presence_changed", urgent=True)
def set_connected(
    *, link_id: int, hall: int, connected: bool, trouble: str = "", actor: None = None
) -> None:
    """Record that a member is connected to this host or lost, or this member to its host."""
    link = Link.objects.get(id=link_id)
    row = link if hall == HOST else link.halls.get(number=hall)
    was, row.connected, row.trouble = row.connected, connected and row.active, trouble
    row.save(update_fields=["connected", "trouble"])
    note(link=link.code, hall=hall, connected=row.connected)
    if row.connected != was:
        tell_watchers(link, hall, "back" if row.connected else "lost")
