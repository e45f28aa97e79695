"""These services are a member's: it joins a link, and may leave it."""

from core.commands import command, note
from games.services.linking import follow_links
from hall.staff.models import Staff
from links.joining.messages import TOPIC, Description, Membership
from links.joining.models import HOST, Link
from links.joining.services.describing import follow, unused_code
from links.wire.handlers import tell_watchers
from links.wire.outbox import send


@command("link.joined")
def record_joining(
    *,
    said: Description,
    number: int,
    address: str = "",
    host_pin: str = "",
    key: str = "",
    actor: Staff | None,
) -> Link:
    """Record that a host has let this hall in. One with no address is a robot in this process."""
    link = Link.objects.filter(uid=said.uid).first()
    link = link or Link(uid=said.uid, code=unused_code(said.name))
    link.own_number, link.address, link.host_pin, link.key = number, address, host_pin, key
    link.ended = link.ended_reason = link.trouble = ""
    follow(link, said)
    follow_links()  # A program may have named it already.
    note(link=link.code, name=link.name, hall=number, terms=said.terms)
    send(link, TOPIC, Membership(left=False))
    tell_watchers(link, HOST, "joined")
    return link
