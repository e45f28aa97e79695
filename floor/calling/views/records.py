"""These pages show a session's draws and records, and print Ball Verification Sheets."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.errors import find
from floor.calling.models import BallSheet, DoorPrize, TrayCount
from floor.calling.selectors.attendance import reading_due_at
from floor.calling.selectors.ball_sheets import GameOnSheet, games_on
from floor.closing.views.choosing import chosen_session, session_options
from hall.staff.roles import CALLER, CASHIER, MANAGER, OVERSEERS, PAYMASTER, RUNNER
from hall.staff.selectors import people_who_hold
from hall.web.pages import page, signed_in
from sales.till.selectors.attendance import head_count
from verification.side_prizes.selectors import SidePrizes

BLANK_GAMES = 3


@page("records/", CALLER, PAYMASTER, *OVERSEERS, menu=("Tonight", "Draws and records", 60))
def draws_and_records(request: HttpRequest) -> HttpResponse:
    session, staff = chosen_session(request), signed_in(request)
    if session is None:
        return render(request, "floor/calling/records/records.html")
    prizes = list(session.door_prizes.select_related("sale", "slip"))
    context = {
        "session": session,
        "sessions": session_options(session),
        "calls": staff.holds(CALLER, MANAGER),
        "pays": staff.holds(PAYMASTER, MANAGER),
        "gives": staff.holds(MANAGER) and session.is_open,
        "door_prizes": prizes,
        "side": SidePrizes(session).state(),
        "draw_waiting": any(prize.status == DoorPrize.Status.DRAWN for prize in prizes),
        "readings": session.attendance_readings.select_related("actor"),
        "reading_due": reading_due_at(session),
        "now": head_count(session),
        "gifts": session.sales.exclude(free_reason="").prefetch_related("lines"),
        "holders": people_who_hold(CASHIER, RUNNER),
        "offers": session.offers.exclude(kind__in=("ticket", "goods")),
        "tray_counts": TrayCount.objects.filter(game__session=session).select_related("game"),
        "sheets": session.ball_sheets.select_related("signed_by"),
    }
    return render(request, "floor/calling/records/records.html", context)


@page("records/ball-sheets/blank/", CALLER, PAYMASTER, *OVERSEERS)
def blank_verification_sheet(request: HttpRequest) -> HttpResponse:
    return _sheet(request, None, [GameOnSheet("", [], [])] * BLANK_GAMES)


@page("records/ball-sheets/<int:sheet_id>/", CALLER, PAYMASTER, *OVERSEERS)
def verification_sheet(request: HttpRequest, sheet_id: int) -> HttpResponse:
    sheet = find(BallSheet.objects.all(), "such sheet", id=sheet_id)
    return _sheet(request, sheet, games_on(sheet))


def _sheet(request: HttpRequest, sheet: BallSheet | None, games: list[GameOnSheet]) -> HttpResponse:
    boxes = [(game, [*game.balls, *[None] * (75 - len(game.balls))]) for game in games]
    return render(
        request, "floor/calling/records/ball_sheet.html", {"sheet": sheet, "games": boxes}
    )
