"""This page shows the hall's links, and is where a manager hosts, joins and leaves one."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.network import addresses
from games.models.paper import Pattern
from hall.staff.roles import MANAGER
from hall.web.pages import page
from links.books.selectors.accounts import balances_in_words
from links.joining import selectors
from links.joining.shapes import LinkState


def _shown(link: LinkState) -> dict[str, Any]:
    owed = balances_in_words(selectors.get_link(link.id))
    return {
        "link": link,
        "terms": selectors.terms_in_words(link.terms),
        "halls": [(hall, owed.get(hall.number, "")) for hall in link.halls],
        "owed": owed.get(link.own_number, ""),
    }


@page("links/", MANAGER, menu=("Set-up", "Links", 45))
def link_list(request: HttpRequest) -> HttpResponse:
    links = selectors.link_states()
    # A link keeps its pattern though the hall may have removed it.
    patterns = {link.terms.pattern for link in links if link.is_host}
    patterns |= set(Pattern.objects.values_list("name", flat=True))
    context = {
        "links": [_shown(link) for link in links],
        "patterns": sorted(patterns, key=str.casefold),
        "port": selectors.port_number(),
        "this_pc": "" if settings.IN_CONTAINER else addresses.lan_address(),
        "this_pc_only": addresses.admits_this_pc_only and not settings.LINK_HOST,
    }
    return render(request, "links/joining/links.html", context)
