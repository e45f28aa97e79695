"""This report lists the games that were played, with a link to each one's replay."""

from typing import Any

from django.db.models import Count, Exists, IntegerField, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from games.models import CallEntry, Game
from reports.framework import (
    WHEN,
    Cell,
    Column,
    Filter,
    Link,
    ReportRequest,
    Result,
    Table,
    count,
    report,
    text,
)
from reports.selectors.books import sessions_held
from reports.selectors.names import SESSION, SESSION_TYPE, game_names
from reports.selectors.turbo import replay_link
from turbo.models import TurboClaim, TurboGame
from turbo.side_game import Turbo
from verification.claims.models import Claim, Closing

WHICH = [
    *WHEN,
    text("game", "Game"),
    text("status", "Status"),
]
BALLS, CLAIMS = count("balls", "Balls", summed=False), count("claims", "Claims", summed=False)
# Each of these columns counts the rows of a subquery. A game with any of them is "corrected".
PUT_RIGHT: dict[Column, "QuerySet[Any]"] = {
    count("corrections", "Corrections", summed=False): CallEntry.objects.filter(
        game=OuterRef("id")
    ).exclude(action="call"),
    count("entered_late", "Entered late", summed=False): CallEntry.objects.filter(
        game=OuterRef("id"), late=True
    ),
    count("reopened", "Reopened", summed=False): Closing.objects.filter(
        part__game=OuterRef("id"), undone_at__isnull=False
    ),
}
COUNTS: dict[Column, "QuerySet[Any]"] = {
    CLAIMS: Claim.objects.filter(part__game=OuterRef("id")),
    **PUT_RIGHT,
}


def _number_of(rows: "QuerySet[Any]") -> Coalesce:
    """Count a subquery's rows. Joining several tables instead would multiply their counts."""
    counted = rows.order_by().annotate(all=Value(1)).values("all").annotate(n=Count("id"))
    return Coalesce(Subquery(counted.values("n"), output_field=IntegerField()), 0)


def _turbo(request: ReportRequest) -> Table:
    games = TurboGame.objects.filter(session__in=sessions_held(request), started_at__isnull=False)
    if request["only"] or request["game"] not in ("", Turbo.ledger_code):
        games = games.filter(id=0)  # Nobody can correct or reopen one.
    claims = _number_of(TurboClaim.objects.filter(game=OuterRef("id")))
    listed = games.select_related("session").annotate(heard=claims)
    found, row_count = request.fetch(
        "turbo-games", "Turbo games", listed.order_by("-session__starts_at", "id")
    )
    rows: list[list[Cell]] = [
        [
            game.session.business_date,
            game.session.name,
            Link(f"Turbo game {game.number}", replay_link(game.id, game.number).url),
            game.get_status_display(),
            len(game.calls),
            game.heard,
        ]
        for game in found
    ]
    columns = [*WHICH, BALLS, CLAIMS]
    return Table("turbo-games", "Turbo games", columns, rows, row_count=row_count, optional=True)


@report(
    "replays",
    "Replay a game",
    "Find any game, and watch it again ball by ball with its corrections, claims and faces.",
    group="Audit",
    place=1,
    icon="play",
    filters=[
        SESSION_TYPE,
        SESSION,
        Filter("game", "Game", game_names),
        Filter("only", "Show", lambda: {"corrected": "Corrected, late or reopened"}),
    ],
)
def replays(request: ReportRequest) -> Result:
    sessions = sessions_held(request)
    games = Game.objects.filter(Q(turn__gt=0) | Q(started_at__isnull=False), session__in=sessions)
    if request["game"]:
        games = games.filter(code=request["game"])
    if request["only"]:
        corrected, late, reopened = map(Exists, PUT_RIGHT.values())
        games = games.filter(corrected | late | reopened)
    fields = ("id", "session__business_date", "session__name", "name", "status", "drawn")
    listed = games.order_by("-session__starts_at", "position").values_list(
        *fields, *map(_number_of, COUNTS.values())
    )
    found, row_count = request.fetch("games", "Games", listed)
    rows: list[list[Cell]] = [
        [
            on,
            session,
            Link(name, f"/reports/replays/{key}/"),
            status.capitalize(),
            len(drawn),
            *rest,
        ]
        for key, on, session, name, status, drawn, *rest in found
    ]
    columns = [*WHICH, BALLS, *COUNTS]
    table = Table("games", "Games", columns, rows, note="Choose a game.", row_count=row_count)
    return Result([table, _turbo(request)])
