"""These services are a host's: it invites halls, and answers those that call on its port."""

import secrets
from datetime import timedelta

from core import clock
from core.commands import command, note
from core.errors import BadInput, Refusal, find
from core.naming import require_unused
from hall.staff.credentials import hash_token
from hall.staff.models import Staff
from hall.staff.services.staff import require_person
from links.halls import HOST
from links.joining.certificates import pin_of
from links.joining.messages import TOPIC
from links.joining.models import Ending, Invitation, Link, LinkedHall
from links.joining.rules import SECRET_BYTES, InvitationCode, full_address
from links.joining.services.describing import describe, description_of
from links.joining.services.hosting import (
    add_hall,
    hosted,
    ready_port,
    require_real_hall,
    require_room,
)
from links.wire import protocol
from links.wire.handlers import tell_watchers
from links.wire.models import Incoming
from links.wire.protocol import Hello, Offer

INVITATION_LASTS = timedelta(days=7)
ASK_AGAIN = "Ask the host's manager for a new invitation."


class Unknown(Refusal):
    """The caller's secret or key is none of this hall's, so it counts as a wrong try."""


@command("link.hall_invited")
def invite_hall(
    *, link_id: int, name: str, number: int | None, address: str | None, actor: Staff | None
) -> tuple[Invitation, str]:
    """Invite a new hall, or hall `number` again. The code that this returns is stored nowhere."""
    require_person(actor)
    require_real_hall()
    link, hall = hosted(link_id), None
    if not link.address:
        raise Refusal("no_address", "First give the link the address at which halls reach you.")
    if number:
        hall = find(link.halls.exclude(number=HOST), "such member", number=number)
        name = hall.name
    elif not name:
        raise BadInput.at("name", "Fill this in.")
    elif link.halls.exclude(number=HOST).filter(name__iexact=name).exists():
        raise BadInput.at("name", f"{name} is in the list already. Press Invite again beside it.")
    else:
        require_unused(name, "hall", link.halls.values_list("name", flat=True))
    if hall is None or hall.ended:
        require_room(link)
    link.invitations.filter(name__iexact=name, used=False).update(cancelled=True)
    secret, port = secrets.token_hex(SECRET_BYTES), ready_port()
    invitation = link.invitations.create(
        name=name,
        hall=hall,
        secret_hash=hash_token(secret),
        expires_at=clock.now() + INVITATION_LASTS,
    )
    note(link=link.code, name=name)
    where = full_address(address or link.address, port.number)
    return invitation, InvitationCode(where, pin_of(port.certificate), secret).written()


@command("link.invitation_cancelled")
def cancel_invitation(*, link_id: int, invitation_id: int, actor: Staff | None) -> Link:
    link = hosted(link_id)
    invitation = find(link.invitations.all(), "such invitation", id=invitation_id)
    if invitation.used:
        raise Refusal("already_used", f"{invitation.name} has joined. Revoke its key instead.")
    invitation.cancelled = True
    invitation.save()
    note(link=link.code, name=invitation.name)
    return link


def releases_differ(their_protocol: int, name: str) -> tuple[str, str]:
    """Say which hall must upgrade: first to the host's manager, and then to the member's."""
    cannot = "release of Bingo Hall, and the two cannot play together."
    if their_protocol < protocol.PROTOCOL:
        return (
            f"{name} runs an older {cannot} It must upgrade.",
            f"The host runs a newer {cannot} Upgrade this hall.",
        )
    return (
        f"{name} runs a newer {cannot} Upgrade this hall.",
        f"The host runs an older {cannot} Ask its manager to upgrade.",
    )


def _good_invitation(hello: Hello) -> Invitation:
    """Find the caller's invitation. A used one still answers the hall that used it."""
    invitation = Invitation.objects.filter(secret_hash=hash_token(hello.secret or "")).first()
    if invitation is None:
        raise Unknown("unknown_invitation", f"The host does not know that invitation. {ASK_AGAIN}")
    hall = invitation.hall
    if invitation.link.ended:
        raise Refusal("link_ended", "The host has closed that link.")
    if invitation.used:
        if not (hall and hall.active and hall.key_hash == hash_token(hello.key)):
            raise Refusal("invitation_used", f"That invitation has been used. {ASK_AGAIN}")
    elif invitation.cancelled:
        raise Refusal("invitation_cancelled", f"That invitation was cancelled. {ASK_AGAIN}")
    elif invitation.expires_at < clock.now():
        raise Refusal("invitation_expired", f"That invitation has run out. {ASK_AGAIN}")
    return invitation


def answer_invited(hello: Hello) -> Offer:
    """Describe the link to a hall that holds an invitation, and let it in if it asks to join."""
    invitation = _good_invitation(hello)
    if hello.protocol != protocol.PROTOCOL:
        ours, theirs = releases_differ(hello.protocol, invitation.name)
        if invitation.trouble != ours:
            _note_trouble(invitation_id=invitation.pk, trouble=ours)
        raise Refusal("releases_differ", theirs)
    if hello.purpose == "join" and not invitation.used:
        invitation = _let_in(hello)
    number = invitation.hall.number if invitation.hall else None
    link = Link.objects.get(id=invitation.link_id)
    return Offer(link=description_of(link), invited=invitation.name, number=number)


@command("link.invitation_failed")
def _note_trouble(*, invitation_id: int, trouble: str, actor: None = None) -> None:
    Invitation.objects.filter(id=invitation_id).update(trouble=trouble)


@command("link.invitation_used")
def _let_in(hello: Hello, *, actor: None = None) -> Invitation:
    invitation = _good_invitation(hello)
    if invitation.used:
        return invitation
    link, hall, key_hash = invitation.link, invitation.hall, hash_token(hello.key)
    if hall is None:
        hall = add_hall(link_id=link.pk, name=invitation.name, key_hash=key_hash)
    else:
        if hall.ended:
            require_room(link)
        hall.key_hash, hall.ended, hall.ended_reason, hall.trouble = key_hash, "", "", ""
        hall.save()
        # If it leaves a second time, that must not be taken for a repeat.
        Incoming.objects.filter(link=link, hall=hall.number, topic=TOPIC).update(body="")
        describe(link)
        tell_watchers(link, hall.number, "joined")
    invitation.hall, invitation.used, invitation.trouble = hall, True, ""
    invitation.save()
    note(link=link.code, hall=hall.number, name=hall.name)
    return invitation


def refusal_of(hall: LinkedHall | None, key_hash: str) -> Refusal | None:
    """Say why this key does not let its holder play, if it does not."""
    if hall is None or hall.key_hash != key_hash:
        return Unknown("unknown_key", f"The host does not know this hall's key. {ASK_AGAIN}")
    if hall.ended == Ending.REVOKED:
        return Refusal(hall.ended, hall.ended_reason)
    return Refusal(hall.ended, "") if hall.ended else None


def holder_of(key: str) -> LinkedHall:
    """Find the caller. A hall of a closed link is let in, to be sent what it has missed."""
    key_hash = hash_token(key)
    hall = LinkedHall.objects.filter(key_hash=key_hash).first()
    if (refusal := refusal_of(hall, key_hash)) and refusal.code != Ending.CLOSED:
        raise refusal
    assert hall
    return hall
