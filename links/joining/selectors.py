"""These selectors read this hall's links, with none of their keys."""

from core import clock
from core.errors import Refusal, find
from core.money import dollars, rate_words
from core.words import counted
from links.joining.models import Link, LinkPort
from links.joining.shapes import HallOfLink, LinkState, OfferedLink, OpenInvitation, StuckMessage
from links.terms import LinkTerms
from links.wire.models import Incoming
from links.wire.protocol import Offer

NO_KEY = "This hall was restored without its recovery key. Ask the host for a new invitation."


def get_link(link_id: int) -> Link:
    return find(Link.objects.all(), "such link", id=link_id)


def hosted_link(link_id: int) -> Link:
    link = get_link(link_id)
    if not link.is_host:
        raise Refusal("not_the_host", f"Only the host of {link.name} can do that.")
    return link


def port_number() -> int:
    return (LinkPort.objects.first() or LinkPort()).number


def link_states() -> list[LinkState]:
    return [state_of(link) for link in Link.objects.order_by("ended", "id")]


def link_state(link_id: int) -> LinkState:
    return state_of(get_link(link_id))


def state_of(link: Link) -> LinkState:
    halls = [HallOfLink.model_validate(hall) for hall in link.halls.all()]
    names = {hall.number: hall.name for hall in halls}
    port = LinkPort.objects.first() if link.is_host and link.address else None
    invitations = link.invitations.filter(used=False, cancelled=False, expires_at__gt=clock.now())
    stuck = Incoming.objects.filter(link=link).exclude(problem="").order_by("-id")[:20]
    if link.is_host:
        trouble = port.trouble if port else ""
    else:
        halls = [hall.model_copy(update={"connected": None}) for hall in halls]
        trouble = NO_KEY if link.address and not link.key else link.trouble
    return LinkState(
        id=link.pk,
        code=link.code,
        name=link.name,
        version=link.version,
        is_host=link.is_host,
        own_number=link.own_number,
        terms=link.terms,
        ways=link.stored_ways,
        province=link.province,
        pot_cents=link.pot_cents,
        pot_count=link.pot_count,
        address=link.address,
        port=port.number if port else None,
        ended=link.ended,
        ended_reason=link.ended_reason,
        connected=link.connected and link.active,
        trouble=trouble if link.active else "",
        halls=halls,
        invitations=[OpenInvitation.model_validate(each) for each in invitations if link.active],
        stuck=[
            StuckMessage(hall_name=names.get(row.hall, ""), topic=row.topic, problem=row.problem)
            for row in stuck
        ],
    )


def terms_in_words(terms: LinkTerms) -> list[str]:
    rising = f" The count rises by {terms.pot_count_step} after each game in which it is not won."
    return [
        f"The pattern is {terms.pattern}.",
        f"A sheet of {counted(terms.faces, 'face')} costs {dollars(terms.price_cents)}.",
        f"The first bingo in any hall wins {rate_words(terms.main_bp)} of all halls' sales.",
        f"The pot gains {rate_words(terms.pot_bp)} of all halls' sales, and is won within "
        f"{terms.pot_count} calls.{rising if terms.pot_count_step else ''}",
        f"Each hall's own first bingo wins {rate_words(terms.in_hall_bp)} of its own sales.",
    ]


def offered(offer: Offer) -> OfferedLink:
    link = offer.link
    return OfferedLink(
        name=link.name,
        host=link.halls[0].name,
        invited=offer.invited,
        halls=[hall.name for hall in link.halls if not hall.ended],
        terms=link.terms,
        words=terms_in_words(link.terms),
    )
