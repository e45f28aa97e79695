from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from floor.models import BallSheet, DoorPrize, TrayCount
from floor.selectors.attendance import reading_due_at
from floor.selectors.ball_sheets import GameOnSheet, games_on
from floor.selectors.stage import session_on_stage, the_stage
from hall.errors import find
from hall.roles import CALLER, CASHIER, MANAGER, OVERSEERS, PAYMASTER, RUNNER
from hall.selectors.staff import people_who_hold
from hall.shapes.base import Id, Input
from hall.web.api import read_query
from hall.web.pages import page, signed_in
from sales.selectors.attendance import head_count
from sessions.models import BingoSession
from sessions.selectors.sessions import get_session

SESSIONS_OFFERED = 30
BLANK_GAMES = 3


class Chosen(Input):
    session: Id | None = None


@page("records/", CALLER, PAYMASTER, *OVERSEERS, menu=("Tonight", "Draws and records", 60))
def draws_and_records(request: HttpRequest) -> HttpResponse:
    chosen, staff = read_query(Chosen, request.GET.dict()).session, signed_in(request)
    recent = list(BingoSession.objects.order_by("-starts_at")[:SESSIONS_OFFERED])
    session = get_session(chosen) if chosen else session_on_stage(the_stage())
    session = session or next(iter(recent), None)
    if session is None:
        return render(request, "floor/records/records.html")
    prizes = list(session.door_prizes.select_related("sale", "slip"))
    context = {
        "session": session,
        "sessions": {each.id: str(each) for each in (*recent, session)},
        "calls": staff.holds(CALLER, MANAGER),
        "pays": staff.holds(PAYMASTER, MANAGER),
        "gives": staff.holds(MANAGER) and session.is_open,
        "door_prizes": prizes,
        "draw_waiting": any(prize.status == DoorPrize.Status.DRAWN for prize in prizes),
        "readings": session.attendance_readings.select_related("actor"),
        "reading_due": reading_due_at(session),
        "now": head_count(session),
        "gifts": session.sales.exclude(free_reason="").prefetch_related("lines"),
        "holders": people_who_hold(CASHIER, RUNNER),
        "offers": session.offers.exclude(kind="ticket"),
        "tray_counts": TrayCount.objects.filter(game__session=session).select_related("game"),
        "sheets": session.ball_sheets.select_related("signed_by"),
    }
    return render(request, "floor/records/records.html", context)


@page("records/ball-sheets/blank/", CALLER, PAYMASTER, *OVERSEERS)
def blank_verification_sheet(request: HttpRequest) -> HttpResponse:
    return _sheet(request, None, [GameOnSheet("", [], [])] * BLANK_GAMES)


@page("records/ball-sheets/<int:sheet_id>/", CALLER, PAYMASTER, *OVERSEERS)
def verification_sheet(request: HttpRequest, sheet_id: int) -> HttpResponse:
    sheet = find(BallSheet.objects.all(), "such sheet", id=sheet_id)
    return _sheet(request, sheet, games_on(sheet))


def _sheet(request: HttpRequest, sheet: BallSheet | None, games: list[GameOnSheet]) -> HttpResponse:
    boxes = [(game, [*game.balls, *[None] * (75 - len(game.balls))]) for game in games]
    return render(request, "floor/records/ball_sheet.html", {"sheet": sheet, "games": boxes})
