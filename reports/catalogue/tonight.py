"""This report is the Tonight page's dashboard, in a form that can be exported."""

from hall.staff.roles import MANAGER
from reports.framework import Chart, ReportRequest, Result, report
from reports.selectors.books import sessions_asked
from reports.selectors.names import SESSION
from reports.selectors.tonight import (
    approvals_given,
    approvals_waiting,
    dashboard,
    sessions_tonight,
)


@report(
    "tonight",
    "Tonight's prize board",
    "The session in hand, game by game: its sales against its prizes, and its pots.",
    group="Games and pots",
    place=0,
    icon="moon",
    filters=[SESSION],
    dates="none",
)
def tonight(request: ReportRequest) -> Result:
    sessions = list(sessions_asked(request)) if request["session_id"] else sessions_tonight()
    manages = bool(request.viewer and request.viewer.holds(MANAGER))
    approvals = [approvals_waiting(manages=manages), approvals_given(sessions)]
    if not sessions:
        return Result(approvals, notes=["No session has been opened."])
    session = next((each for each in sessions if each.is_open), sessions[-1])
    board = dashboard(session, request)
    series = {
        "Sales": board.games.values("sales_cents"),
        "Prizes": board.games.values("prizes_cents"),
    }
    return Result(
        [board.games, board.pots, *approvals],
        stats=board.stats,
        charts=[Chart(str(session), board.games.values("game"), series, "ranked")],
        notes=[
            f"{session}. The prize board is what has been won, the prizes still to come as they "
            "stand now, and what goes into the pots. A pot's guarantee counts only once it is won."
        ],
    )
