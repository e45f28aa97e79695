"""These functions keep every hall's row of a link the same as its host's."""

from core.naming import code_for
from games.services.linking import follow_new_terms
from hall.details.selectors.hall import the_hall
from links.halls import HOST
from links.joining.messages import TOPIC, Description, ListedHall
from links.joining.models import Link
from links.wire.outbox import send


def description_of(link: Link) -> Description:
    halls = [ListedHall.model_validate(hall, from_attributes=True) for hall in link.halls.all()]
    return Description(
        uid=link.uid,
        name=link.name,
        terms=link.terms,
        ways=link.ways,
        province=link.province,
        halls=tuple(halls),
        pot_cents=link.pot_cents,
        pot_count=link.pot_count,
    )


def describe(link: Link) -> None:
    link.halls.filter(number=HOST).update(name=the_hall().name[:60])
    send(link, TOPIC, description_of(link))


def show_pot(link: Link, *, cents: int, count: int) -> None:
    """Tell every hall what the pot holds, and its count for the next game. The host calls this."""
    link.pot_cents, link.pot_count = cents, count
    link.save(update_fields=["pot_cents", "pot_count"])
    describe(Link.objects.get(id=link.pk))


def follow(link: Link, said: Description) -> None:
    """Bring a member's rows into line with what its host has said."""
    new_terms = link.pk and (link.terms, link.ways) != (said.terms, said.ways)
    link.name, link.province = said.name, said.province
    link.terms, link.stored_terms = said.terms, said.terms.model_dump(mode="json")
    link.stored_ways = list(said.ways)
    link.pot_cents, link.pot_count = said.pot_cents, said.pot_count
    link.save()
    if new_terms:
        follow_new_terms(link.code)
    known = {hall.number: (hall.name, hall.ended) for hall in link.halls.all()}
    for hall in said.halls:
        if known.get(hall.number) != (hall.name, hall.ended):
            link.halls.update_or_create(
                number=hall.number, defaults={"name": hall.name, "ended": hall.ended}
            )


def unused_code(name: str) -> str:
    return code_for(name, set(Link.objects.values_list("code", flat=True)))
