"""This page is a public monitor, in each of its layouts."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core import clock
from core.web.access import ANYONE
from floor.live.consumer import LONGEST_NAME
from hall.web.pages import page

LAYOUTS = {
    "flashboard": ("Flashboard", "The ball, the board and the game"),
    "upright": ("Upright", "The same, for a screen on its side"),
    "prices": ("Prices and jackpots", "For the lobby and the tills"),
}


@page("monitor/", ANYONE, menu=("Stations", "Monitor", 80))
def monitor(request: HttpRequest) -> HttpResponse:
    asked = request.GET.get("layout", "")
    screen = request.GET.get("screen", "").strip()[:LONGEST_NAME]
    context = {
        "layouts": LAYOUTS,
        "layout": asked if asked in LAYOUTS else "flashboard",
        "screen": screen,
        "camera": request.GET.get("camera") == "1",
        "longest_name": LONGEST_NAME,
        "feed_query": urlencode({"screen": screen}) if screen else "",
        "now": clock.now().isoformat(),
    }
    return render(request, "floor/monitors/monitor.html", context)
