"""These pages are the way in: setting up, signing in, and the home page."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from core.web.access import ANYONE
from hall.details.selectors.hall import hall_if_set_up, is_practice
from hall.provinces.registry import JURISDICTIONS, province_choices
from hall.staff import station
from hall.staff.credentials import PRACTICE_PIN
from hall.staff.models import Staff
from hall.staff.roles import JOBS, Job
from hall.staff.selectors import has_a_manager, people
from hall.templatetags.hall.page import menu_icon
from hall.time_zones import zone_choices
from hall.web.middleware import ask_who_it_is
from hall.web.pages import menu_for, page

OTHER_STATIONS = (
    Job("Take back unplayed paper, against its receipt.", "/refund/", "undo"),
    Job("Run the quick games played on devices.", "/turbo/", "play"),
    Job("Take a deal of break-open tickets, and count it back.", "/break-opens/", "ticket"),
    Job("Sell raffle tickets, and record the draw.", "/raffles/", "star"),
    Job("Count your drawer, and see your floats and drops.", "/drawer/", "coin"),
    Job("What the room sees: the balls, the pattern and the prize.", "/monitor/", "monitor"),
    Job("Show each ball on the monitors, from a camera.", "/camera/", "eye"),
    Job("Make this tablet or phone a player's dauber.", "/play/", "device"),
)
TONIGHT = "Where a session is opened, watched and closed."


class Tile(NamedTuple):
    label: str
    url: str
    icon: str
    about: str


def _tiles(request: HttpRequest) -> list[Tile]:
    """List a tile for each station and each group of the back office, the viewer's own first."""
    jobs = {job.landing_page: job for job in (*JOBS.values(), *OTHER_STATIONS)}
    tiles = []
    for group in menu_for(request, hall_if_set_up()):
        if group.name == "Stations":
            for item in group.items:
                job = jobs[item.url]
                tiles.append(Tile(item.label, item.url, job.icon, job.duty))
        else:
            labels = [item.label for item in group.items]
            listed = ", ".join(labels[:4]) + (" and more" if labels[4:] else "")
            about = TONIGHT if group.items[0].url == "/tonight/" else listed
            tiles.append(Tile(group.name, group.items[0].url, menu_icon(group.name), about))
    own = {JOBS[role].landing_page for role in getattr(request.user, "roles", ())}
    return sorted(tiles, key=lambda tile: tile.url not in own)


@page("", ANYONE)
def home(request: HttpRequest) -> HttpResponse:
    practice = is_practice()
    if not (practice or request.user.is_authenticated):
        return ask_who_it_is(request)
    context = {
        "tiles": _tiles(request),
        "jobs": JOBS if practice else {},
        "one_click": station.is_at_the_server(request),
        "practice_pin": PRACTICE_PIN,
    }
    return render(request, "hall/staff/home.html", context)


@page("set-up/", ANYONE)
def set_up(request: HttpRequest) -> HttpResponse:
    if has_a_manager():
        return redirect("/")
    context = {
        "zones": zone_choices(),
        "jurisdictions": province_choices(),
        "usual_zones": {code: each.usual_time_zone for code, each in JURISDICTIONS.items()},
    }
    return render(request, "hall/staff/set_up.html", context)


@page("sign-in/", ANYONE)
def sign_in(request: HttpRequest) -> HttpResponse:
    wanted = request.GET.get("next", "")
    if isinstance(request.user, Staff):
        return redirect(station.first_page(request.user, wanted))
    if station.takes_a_pin(request) and "password" not in request.GET:
        return redirect(f"/switch/?{request.GET.urlencode()}")
    return render(request, "hall/staff/sign_in.html", {"next": wanted})


@page("switch/", ANYONE)
def switch(request: HttpRequest) -> HttpResponse:
    if not station.takes_a_pin(request):
        return redirect(f"/sign-in/?{request.GET.urlencode()}")
    last = station.locked_by(request) or request.user
    context = {
        "next": request.GET.get("next", ""),
        "staff": people().filter(is_active=True).exclude(pin_hash=""),
        "chosen": request.GET.get("as") or last.get_username(),
        "practice_pin": PRACTICE_PIN,
    }
    return render(request, "hall/staff/switch.html", context)
