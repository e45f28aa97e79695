"""These pages are the staff's Turbo desk and the player's Turbo board."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core import clock
from core.web.access import ANYONE
from floor.stage.selectors import the_stage
from games.selectors.play import game_in_play
from hall.staff.roles import CALLER, MANAGER
from hall.web.pages import page
from sessions.selectors.sessions import open_sessions
from turbo.selectors import live_turbo, switched_on, with_sales


@page(
    "turbo/",
    CALLER,
    MANAGER,
    menu=("Stations", "Turbo Challenge", 45),
    listed_in=lambda province: province.allows_software_draw,
)
def turbo_desk(request: HttpRequest) -> HttpResponse:
    on = switched_on()
    context = {
        "live": live_turbo(),
        "session": on and on.session,
        "games": with_sales(on.session.turbo_games.prefetch_related("prizes")) if on else [],
        "others": [each for each in open_sessions() if not on or each != on.session],
        "main_game": game_in_play(),
        "paused": the_stage().paused_at,
    }
    return render(request, "turbo/desk.html", context)


@page("play/turbo/", ANYONE)
def turbo_board(request: HttpRequest) -> HttpResponse:
    return render(request, "turbo/board.html", {"now": clock.now().isoformat()})
