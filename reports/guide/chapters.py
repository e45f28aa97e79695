"""This module puts the game guide together. A chapter with nothing to say is left out."""

from collections.abc import Callable, Iterator
from datetime import date

from django.utils.dateformat import format as date_format

from core.database.reading import consistent_read
from reports.guide import (
    break_opens,
    house,
    linked,
    options,
    playing,
    prices,
    raffles,
    selling,
    turbo,
)
from reports.guide.blocks import Block, Chapter, Guide
from reports.guide.facts import Facts, gather, gather_for

CHAPTERS: dict[str, Callable[[Facts], Iterator[Block]]] = {
    "When we play": selling.times,
    "Prices": prices.prices,
    "Programs": playing.programs,
    "Pots": playing.pots,
    "Linked games": linked.linked_games,
    "Rules of play": options.ways_of_playing,
    "Turbo Challenge": turbo.turbo,
    "Break-open tickets": break_opens.break_opens,
    "Raffles": raffles.raffles,
    "House rules": house.house_rules,
    "Refunds": selling.refunds,
    "Odds of winning": playing.odds,
    "Required clauses": house.clause_index,
    "Good to know": house.about,
}


def the_guide(day: date | None = None) -> Guide:
    """Write the whole guide, or the guide to one day's sessions."""
    with consistent_read():
        facts = gather_for(day) if day else gather()
        chapters = [Chapter(title, tuple(write(facts))) for title, write in CHAPTERS.items()]
    return Guide(
        hall=facts.hall.name,
        address=facts.hall.address,
        dated=date_format(facts.today, "F j, Y"),
        responsible_play=house.RESPONSIBLE_PLAY,
        chapters=tuple(chapter for chapter in chapters if chapter.blocks),
    )
