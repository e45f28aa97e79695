"""These pages show and print a pot's control sheet."""

from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.errors import BadInput
from core.web.api import read_query
from hall.details.selectors.past_names import HALL, joined, past_hall_names
from hall.staff.roles import MANAGER, OVERSEERS, PAYMASTER
from hall.web.pages import page, signed_in
from progressives.selectors.pots import get_pot, standing_of
from sessions.models import BingoSession
from verification.prizes.selectors.control_sheets import control_sheet
from verification.prizes.shapes.control_sheets import SheetPeriod


def _context(request: HttpRequest, code: str) -> dict[str, Any]:
    try:
        period, complaint = read_query(SheetPeriod, request.GET.dict()), ""
    except BadInput as refusal:
        period, complaint = SheetPeriod(), refusal.message
    sheet = control_sheet(code, period)
    waiting = list(sheet.advances)
    rows: list[dict[str, Any]] = []
    for line in [*sheet.lines, None]:
        day = line.business_date if line else date.max
        rows += [{"advance": each} for each in waiting if each.day <= day]
        waiting = [each for each in waiting if each.day > day]
        rows += [{"line": line}] if line else []
    pot = standing_of(get_pot(code))
    return {
        "pot": pot,
        "sheet": sheet,
        "rows": rows,
        "complaint": complaint,
        "has_seed": pot.settings.cap.has_seed
        or any(each.seed_cents or each.to_seed_cents for each in [*sheet.lines, sheet.totals]),
        "has_entered": any(each.entered_cents for each in sheet.lines),
        "may_change": signed_in(request).holds(MANAGER),
    }


@page("pots/<slug:code>/sheet/", PAYMASTER, *OVERSEERS)
def pot_sheet(request: HttpRequest, code: str) -> HttpResponse:
    return render(request, "verification/prizes/control_sheet.html", _context(request, code))


@page("pots/<slug:code>/sheet/print/", PAYMASTER, *OVERSEERS)
def printed_pot_sheet(request: HttpRequest, code: str) -> HttpResponse:
    context = _context(request, code)
    held = BingoSession.objects.filter(
        business_date__range=(context["sheet"].first, context["sheet"].last)
    )
    closes = list(held.values_list("closing_entry_number", flat=True)) or [None]
    context["hall_name"] = joined(past_hall_names().at_entries(HALL, closes))
    return render(request, "verification/prizes/control_sheet_print.html", context)
