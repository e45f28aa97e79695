"""These services put a link's prizes on a hall's first bingo, and hold its slips meanwhile."""

from collections.abc import Sequence
from typing import NamedTuple

from games.models import Part
from ledger import accounts
from verification.claims.models import Closing
from verification.prizes.models.prizes import Hold, Prize, Purse
from verification.prizes.services.late_sales import purses_won
from verification.prizes.services.purses import owe, place_holds
from verification.prizes.services.redividing import Winners, settle_slips


class LinkAward(NamedTuple):
    kind: Purse.Kind
    name: str
    cents: int
    elsewhere_cents: int = 0


def first_bingo(part: Part) -> Purse | None:
    """Return the in-hall prize as it stands. Its winners are the hall's first bingo."""
    return purses_won(part).filter(kind=Purse.Kind.PRIZE).first()


def follow_link(part: Part, awards: Sequence[LinkAward] | None, *, waiting: bool) -> None:
    """Give the first bingo these awards and no others, and place or lift the link's hold.

    With None, the purses stay as they are. Doing it again changes nothing.
    """
    closings = list(part.closings.all())
    changed = awards is not None and _fill(part, closings, awards)
    if not changed and all(closing.waits_for_link == waiting for closing in closings):
        return
    part.closings.update(waits_for_link=waiting)
    # Holds that the old amounts called for go with them. Any still due are placed again.
    lapsed = [Hold.Kind.LINK, *(Hold.BY_AMOUNT if changed else ())]
    unpaid = Prize.objects.filter(closing__part=part).exclude(status=Prize.Status.PAID)
    Hold.objects.filter(prize__in=unpaid, kind__in=lapsed, released_at=None).delete()
    place_holds(part)


def _fill(part: Part, closings: list[Closing], awards: Sequence[LinkAward]) -> bool:
    """Bring the link's purses to these awards. Return true if any of them changed."""
    first = first_bingo(part)
    due = {(first.closing_id, each.kind): each for each in awards if each.cents} if first else {}
    for (closing_id, kind), each in due.items():
        new = {"name": each.name, "amount_cents": 0}
        Purse.objects.get_or_create(closing_id=closing_id, kind=kind, defaults=new)
    purses = Purse.objects.filter(closing__part=part).prefetch_related("winners")
    winners: Winners = {purse: list(purse.winners.all()) for purse in purses}
    changed = False
    for purse in [each for each in purses if each.kind in Purse.LINKED]:
        kind = Purse.Kind(purse.kind)
        award = due.get((purse.closing_id, kind), LinkAward(kind, purse.name, 0))
        claims = winners[first] if first and award.cents else []
        stands = LinkAward(kind, purse.name, purse.amount_cents, purse.elsewhere_cents)
        if (award, claims) != (stands, winners[purse]):
            more = award.cents - purse.amount_cents
            owe(purse.closing, "link_prize", {accounts.link_prizes(part.game.link): more})
            _, purse.name, purse.amount_cents, purse.elsewhere_cents = award
            winners[purse], changed = claims, True
    if changed:
        settle_slips(closings, winners, part.game.session.rules)
    return changed
