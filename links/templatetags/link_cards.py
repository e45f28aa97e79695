"""These tags give the link's parts of Tonight and Put it right their linked games."""

from django import template

from links.live.rules.rulings import outcome
from links.live.selectors import LinkCard, cards_of, sessions_to_watch
from sessions.models import BingoSession

register = template.Library()
register.filter(outcome)


@register.simple_tag
def link_cards(session: BingoSession | None = None) -> list[LinkCard]:
    sessions = sessions_to_watch()
    return cards_of(sessions.filter(id=session.id) if session else sessions)
