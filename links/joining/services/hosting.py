"""These services are a host's: it defines a link, and decides which halls are in it."""

import secrets

from core.commands import command, note
from core.errors import BadInput, Refusal, find
from games.models.paper import Pattern
from games.services.linking import follow_links
from hall.details.selectors.hall import the_hall
from hall.staff.models import Staff
from links.joining.messages import MOST_HALLS, MOST_HALLS_EVER
from links.joining.models import HOST, Ending, Link, LinkedHall
from links.joining.services.describing import describe, unused_code
from links.terms import LinkTerms
from links.wire.handlers import tell_watchers


def hosted(link_id: int) -> Link:
    link = find(Link.objects.all(), "such link", id=link_id)
    if not link.is_host:
        raise Refusal("not_the_host", "Only the link's host can do that.")
    if link.ended:
        raise Refusal("link_ended", f"{link.name} has been closed.")
    return link


def _ways_of(pattern: str) -> list[int]:
    found = Pattern.objects.filter(name=pattern).first()
    if found is None:
        raise BadInput.at("terms.pattern", f"This hall has no pattern called {pattern}.")
    return list(found.ways)


@command("link.defined")
def define_link(*, name: str, terms: LinkTerms, address: str = "", actor: Staff | None) -> Link:
    hall = the_hall()
    link = Link.objects.create(
        code=unused_code(name),
        uid=secrets.token_hex(16),
        name=name,
        stored_terms=terms.model_dump(mode="json"),
        stored_ways=_ways_of(terms.pattern),
        province=hall.jurisdiction_code,
        pot_count=terms.pot_count,
        address=address,
        connected=True,
    )
    link.halls.create(number=HOST, name=hall.name[:60], connected=True)
    follow_links()  # A program may have named it already.
    note(link=link.code, name=name, terms=terms)
    describe(link)
    return link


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
    hall.ended, hall.ended_reason, hall.connected, hall.trouble = how, reason, False, ""
    hall.save()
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
