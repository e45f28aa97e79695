"""These services are a host's: it defines a link, and decides which halls are in it."""

import secrets

from django.conf import settings

from core.commands import command, note
from core.errors import BadInput, Refusal, find
from core.naming import require_unused
from core.versions import require_unchanged
from games.models.paper import Pattern
from games.models.play import Game
from games.services.linking import follow_links, follow_new_terms
from hall.details.selectors.hall import the_hall
from hall.staff.models import Staff
from links.books.selectors.pots import pot_of
from links.halls import HOST, MOST_HALLS, MOST_HALLS_EVER
from links.joining.certificates import new_certificate
from links.joining.models import USUAL_PORT, Ending, Link, LinkedHall, LinkPort
from links.joining.rules import full_address, split_address
from links.joining.selectors import get_link, hosted_link
from links.joining.services.describing import describe, unused_code
from links.terms import LinkTerms
from links.wire.handlers import tell_watchers

NOT_TOLD = "It has yet to be told. The port stays open for its call, for two weeks at most."


def hosted(link_id: int) -> Link:
    link = hosted_link(link_id)
    if link.ended:
        raise Refusal("link_ended", f"{link.name} has been closed.")
    return link


def _ways_of(pattern: str) -> list[int]:
    found = Pattern.objects.filter(name=pattern).first()
    if found is None:
        raise BadInput.at("terms.pattern", f"This hall has no pattern called {pattern}.")
    return list(found.ways)


def require_real_hall() -> None:
    if settings.PRACTICE or the_hall().practice:
        raise Refusal("practice_hall", "A practice hall links only with its robot halls.")


def ready_port(number: int | None = None) -> LinkPort:
    """Return the port's record. One restored without its private key gets a new certificate."""
    port, _ = LinkPort.objects.get_or_create(id=1)
    if not port.private_key:
        port.certificate, port.private_key = new_certificate()
    if number and number != port.number:
        # An address with any other port is one that the router forwards from, so it stays.
        for link in Link.objects.filter(own_number=HOST, address__endswith=f":{port.number}"):
            link.address = f"{link.address.rpartition(':')[0]}:{number}"
            link.save(update_fields=["address"])
        port.number = number
    port.save()
    return port


def _reached_at(address: str, port: int | None) -> str:
    if not address:
        return ""
    require_real_hall()
    return full_address(address, ready_port(port).number)


def _require_new_name(name: str, link_id: int | None = None) -> None:
    others = Link.objects.filter(ended="").exclude(id=link_id or 0)
    require_unused(name, "link", others.values_list("name", flat=True))


@command("link.defined")
def define_link(
    *, name: str, terms: LinkTerms, address: str = "", port: int | None = None, actor: Staff | None
) -> Link:
    """Define a link. One with no address opens no port, and can have only robots for members."""
    hall = the_hall()
    _require_new_name(name)
    link = Link.objects.create(
        code=unused_code(name),
        uid=secrets.token_hex(16),
        name=name,
        stored_terms=terms.model_dump(mode="json"),
        stored_ways=_ways_of(terms.pattern),
        province=hall.jurisdiction_code,
        pot_count=terms.pot_count,
        address=_reached_at(address, port),
        connected=True,
    )
    link.halls.create(number=HOST, name=hall.name[:60], connected=True)
    follow_links()  # A program may have named it already.
    note(link=link.code, name=name, terms=terms)
    describe(link)
    return link


@command("link.changed")
def change_link(
    *, link_id: int, name: str, terms: LinkTerms, version: str | None = None, actor: Staff | None
) -> Link:
    link = hosted(link_id)
    require_unchanged(version, link.version, "this link")
    _require_new_name(name, link_id)
    # A link keeps its pattern though the host may since have removed it from its own list.
    redrawn = terms.pattern != link.terms.pattern or Pattern.objects.filter(name=terms.pattern)
    ways = _ways_of(terms.pattern) if redrawn else link.stored_ways
    if (terms, ways) != (link.terms, link.stored_ways):
        require_no_game_open(link, "Its terms can change")
    link.name = name
    link.terms, link.stored_terms, link.stored_ways = terms, terms.model_dump(mode="json"), ways
    link.pot_count = pot_of(link).count
    link.save()
    follow_new_terms(link.code)
    note(link=link.code, name=name, terms=terms)
    describe(link)
    return link


@command("link.address_changed")
def change_address(*, link_id: int, address: str, port: int | None, actor: Staff | None) -> Link:
    """Change where members reach the host. Each hall keeps its own copy of that."""
    link = get_link(link_id)
    require_real_hall()
    if link.is_host and address == link.address:
        ready_port(port)
        link.refresh_from_db()
    elif link.is_host:
        link.address = _reached_at(address, port)
    else:
        hosts_port = split_address(link.address or address)[1]
        link.address = full_address(address, hosts_port or USUAL_PORT)
    link.save(update_fields=["address"])
    note(link=link.code, address=link.address, port=port)
    return link


@command("link.closed")
def close_link(*, link_id: int, actor: Staff | None) -> Link:
    link = hosted(link_id)
    require_no_game_open(link, "It can be closed")
    for hall in link.halls.filter(ended="").exclude(number=HOST):
        end_hall(link, hall, Ending.CLOSED)
    link.ended = Ending.CLOSED
    link.save(update_fields=["ended"])
    note(link=link.code)
    return link


def require_no_game_open(link: Link, what: str) -> None:
    over = (Game.Status.FINISHED, Game.Status.SKIPPED, Game.Status.ABANDONED)
    if Game.objects.filter(link=link.code).exclude(status__in=over).exists():
        message = (
            f"An open session has a game of {link.name}. {what} once that is played or skipped."
        )
        raise Refusal("linked_game_open", message)


def require_room(link: Link) -> None:
    if link.halls.filter(ended="").count() >= MOST_HALLS or link.halls.count() >= MOST_HALLS_EVER:
        raise Refusal("link_full", f"A link has at most {MOST_HALLS} halls.")


@command("link.hall_added")
def add_hall(
    *, link_id: int, name: str, key_hash: str = "", actor: Staff | None = None
) -> LinkedHall:
    """Add a member. One with no key is in this process, as a robot is."""
    link = hosted(link_id)
    require_room(link)
    hall = link.halls.create(number=link.halls.count() + 1, name=name, key_hash=key_hash)
    note(link=link.code, hall=hall.number, name=name)
    describe(link)
    tell_watchers(link, hall.number, "joined")
    return hall


def end_hall(link: Link, hall: LinkedHall, how: Ending, reason: str = "") -> None:
    hall.ended, hall.ended_reason, hall.connected = how, reason, False
    # The port stays open while any hall has this trouble.
    hall.trouble = NOT_TOLD if how == Ending.CLOSED and hall.key_hash else ""
    hall.save()
    link.invitations.filter(hall=hall, used=False).update(cancelled=True)
    describe(link)
    tell_watchers(link, hall.number, "gone")


@command("link.hall_revoked", urgent=True)
def revoke_hall(*, link_id: int, number: int, reason: str, actor: Staff | None) -> Link:
    link = hosted(link_id)
    hall = find(link.halls.exclude(number=HOST), "such member", number=number)
    if hall.ended:
        raise Refusal("hall_gone", f"{hall.name} is already out of the link.")
    note(link=link.code, hall=number, reason=reason)
    end_hall(link, hall, Ending.REVOKED, reason)
    return link
