from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from hall.database import consistent_read
from hall.roles import OVERSEERS
from hall.web.pages import page
from reports.selectors.replay import replay_of


@page("reports/replays/<int:game_id>/", *OVERSEERS)
def game_replay(request: HttpRequest, game_id: int) -> HttpResponse:
    with consistent_read():
        replay = replay_of(game_id)
    context = {"replay": replay, "data": replay.model_dump(mode="json")}
    return render(request, "reports/replay.html", context)
