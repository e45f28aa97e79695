"""These selectors find the link whose money is asked about."""

from datetime import date

from core.errors import Refusal, find
from links.joining.models import Link


def get_link(link_id: int) -> Link:
    return find(Link.objects.all(), "such link", id=link_id)


def hosted_link(link_id: int) -> Link:
    link = get_link(link_id)
    if not link.is_host:
        raise Refusal("not_the_host", f"Only the host of {link.name} can do this.")
    return link


def require_no_game_in_play(link: Link, through: date = date.max) -> None:
    if link.booked_games.filter(decided=False, business_date__lte=through).exists():
        raise Refusal("game_in_play", f"A game of {link.name} has no result yet. Finish it first.")
