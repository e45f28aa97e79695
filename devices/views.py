"""This page is the player's device."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.web.access import ANYONE
from hall.guides.rendering import guide_html
from hall.web.arrival import arrival
from hall.web.pages import page
from sales.accounts.rules.players import BREAKS
from verification.claims.shapes import UNACKNOWLEDGED

TABS = (
    ("faces", "Faces", "grid"),
    ("shop", "Shop", "ticket"),
    ("account", "Account", "coin"),
    ("receipts", "Receipts", "receipt"),
    ("help", "Help", "help"),
)


@page("play/", ANYONE, menu=("Stations", "Player's device", 85))
def play(request: HttpRequest) -> HttpResponse:
    """Serve an empty frame. The player's own data comes by the API, with the device's token."""
    context = {
        "tabs": TABS,
        "guide": guide_html("player"),
        "breaks": BREAKS,
        "in_clear": arrival(request).in_clear,
        "unacknowledged": UNACKNOWLEDGED,
    }
    return render(request, "devices/play.html", context)
