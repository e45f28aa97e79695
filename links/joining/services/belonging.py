"""These services are a member's: it joins a link, and may leave it."""

import asyncio
from dataclasses import replace
from typing import Literal

from django.utils.crypto import salted_hmac

from core.commands import command, note
from core.errors import BadInput, Refusal
from core.questions import ask
from games.services.linking import follow_links
from hall.staff.models import Staff
from hall.staff.services.staff import require_person
from links.halls import HOST
from links.joining.messages import TOPIC, Description, Membership
from links.joining.models import USUAL_PORT, Ending, Link
from links.joining.rules import InvitationCode, full_address, read_code, split_address
from links.joining.selectors import get_link
from links.joining.services.describing import follow, unused_code
from links.joining.services.hosting import require_no_game_open, require_real_hall
from links.wire import protocol
from links.wire.calling import ask_host
from links.wire.handlers import tell_watchers
from links.wire.models import Incoming
from links.wire.outbox import send
from links.wire.protocol import Hello, Offer


def _read(pasted: str, address: str | None) -> InvitationCode:
    try:
        code = read_code(pasted)
        usual_port = split_address(code.address)[1] or USUAL_PORT
    except ValueError as error:
        raise BadInput.at("code", str(error)) from error
    return replace(code, address=full_address(address or code.address, usual_port))


def _key_for(code: InvitationCode) -> str:
    """Make this hall's key. It is the same at each try, so a lost answer can be asked for again."""
    return salted_hmac("link key", code.secret, algorithm="sha256").hexdigest()


def _ask(code: InvitationCode, purpose: Literal["look", "join"]) -> Offer:
    hello = Hello(
        protocol=protocol.PROTOCOL, purpose=purpose, key=_key_for(code), secret=code.secret
    )
    return asyncio.run(ask_host(code.address, code.pin, hello))


def _require_meant_for_us(offer: Offer, code: InvitationCode) -> None:
    """Refuse an invitation that would make two halls of this one, and so split what it owes."""
    link = Link.objects.filter(uid=offer.link.uid).first()
    if link is None:
        return
    if link.is_host:
        raise Refusal("own_link", "This hall hosts that link. Send the invitation to the other.")
    if link.host_pin != code.pin and link.connected:
        raise Refusal("other_host", f"That invitation is not from the host of {link.name}.")
    name = link.halls.get(number=link.own_number).name
    listed = any((hall.number, hall.name) == (link.own_number, name) for hall in offer.link.halls)
    if listed and offer.number != link.own_number:
        raise Refusal(
            "already_listed",
            f"That invitation is for {offer.invited}, and {link.name} knows this hall as {name}. "
            f"Ask the host's manager to press Invite again beside {name}.",
        )


def look_at_invitation(*, pasted: str, address: str | None = None) -> Offer:
    """Ask the host what an invitation is to. That does not use it up."""
    require_real_hall()
    code = _read(pasted, address)
    offer = _ask(code, "look")
    _require_meant_for_us(offer, code)
    return offer


def join_link(*, pasted: str, address: str | None = None, actor: Staff | None) -> Link:
    """Join a link. The host is called before the write lock is taken."""
    require_person(actor)
    look_at_invitation(pasted=pasted, address=address)
    code = _read(pasted, address)
    offer = _ask(code, "join")
    if offer.number is None or offer.number == HOST:
        raise Refusal("host_unreadable", "The host's answer cannot be read.")
    return record_joining(
        said=offer.link,
        number=offer.number,
        address=code.address,
        host_pin=code.pin,
        key=_key_for(code),
        actor=actor,
    )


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
    Incoming.objects.filter(link=link, topic=TOPIC).update(body="")
    note(link=link.code, name=link.name, hall=number, terms=said.terms)
    send(link, TOPIC, Membership(left=False))
    tell_watchers(link, HOST, "joined")
    return link


@command("link.left")
def leave_link(*, link_id: int, actor: Staff | None) -> Link:
    """Leave a link. The key is kept until the host has heard."""
    link = get_link(link_id)
    if link.is_host:
        raise Refusal("is_the_host", "A host cannot leave its link. Close the link instead.")
    if link.ended:
        raise Refusal("link_ended", f"This hall is already out of {link.name}.")
    require_no_game_open(link, "This hall can leave")
    if link.booked_games.filter(decided=False, game__parts__closings__waits_for_link=True).exists():
        ask(
            "A bingo here is waiting for the link's result. If this hall leaves now, it wins only "
            "the shares of this hall's own sales.",
            yes="Leave",
        )
    note(link=link.code)
    _end(link, Ending.LEFT, "")
    send(link, TOPIC, Membership(left=True))
    return link


@command("link.ended", urgent=True)
def record_farewell(*, link_id: int, key: str, how: str, reason: str, actor: None = None) -> None:
    """Record that the host has said that this key is finished with."""
    link = Link.objects.get(id=link_id)
    if link.key == key:
        link.key = ""
        link.save(update_fields=["key"])
        note(link=link.code, how=how)
        if link.active:
            _end(link, how, reason)


def _end(link: Link, how: str, reason: str) -> None:
    link.ended, link.ended_reason, link.connected, link.trouble = how, reason, False, ""
    link.save()
    link.halls.filter(number=link.own_number).update(ended=how)
    tell_watchers(link, HOST, "gone")
