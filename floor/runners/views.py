"""These pages are the runner's station."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from core.database.reading import consistent_read
from core.errors import Refusal
from core.web.api import read_query
from floor.runners import selectors
from floor.runners.shapes import FaceQuery
from floor.stage.selectors import the_stage
from games.selectors.play import game_in_play
from hall.staff.models import Staff
from hall.staff.roles import MANAGER, RUNNER
from hall.web.pages import page, signed_in
from sales.cash.selectors.drawers import drawer_states, drawers
from sales.stock.selectors.stock import paper_held
from sales.till.selectors.floor_sales import have_reported, paper_left_with, runners_due
from sessions.models import BingoSession, ProductKind
from sessions.selectors.sessions import get_session
from tickets.breakopens.selectors.deals import turns_out
from verification.prizes.models.payments import Payment
from verification.prizes.selectors.prizes import prize_state

REPORTS_SHOWN = 3


@page("runner/", RUNNER, MANAGER, menu=("Stations", "Runner", 45))
@consistent_read()
def runner_home(request: HttpRequest) -> HttpResponse:
    staff = signed_in(request)
    sessions = selectors.sessions_for(staff)
    asked = [each for each in sessions if str(each.id) == request.GET.get("session")]
    session = next(iter(asked or sessions), None)
    game = game_in_play()
    context = {
        "sessions": sorted(sessions, key=lambda each: each.starts_at),
        "session": session,
        "stage": the_stage(),
        "game": game,
        "part": game and game.parts.filter(closed_at=None).first(),
    }
    return render(request, "floor/runners/home.html", context | _own(staff, session))


def _own(staff: Staff, session: BingoSession | None) -> dict[str, Any]:
    if session is None:
        return {}
    left, held = paper_left_with(staff, session.id), paper_held(session.id, staff)
    payments = Payment.objects.filter(actor=staff)
    paid = payments.filter(drawer__session=session)
    names = {each.product: each.product_name for each in held}
    coming = selectors.game_to_report_for(session)
    return {
        "coming": coming,
        "due": coming and staff in runners_due(coming),
        "reported": staff.id in have_reported(session.id),
        "prizes": [prize_state(each, discreet=True) for each in selectors.prizes_to_pay(session)],
        "paid_out": set(
            payments.filter(prize__session=session).values_list("prize__number", flat=True)
        ),
        "paid_out_cents": sum(paid.values_list("paid_cents", flat=True)),
        "paper": [
            (name, left[code], [each for each in held if each.product == code])
            for code, name in names.items()
        ],
        "deals": turns_out().filter(drawer__staff=staff, drawer__session=session),
        "drawers": drawer_states(drawers().filter(staff=staff, session=session), staff),
        "reports": selectors.floor_reports(session).filter(seller=staff)[:REPORTS_SHOWN],
    }


@page("runner/<int:session_id>/report/", RUNNER, MANAGER)
@consistent_read()
def runner_report(request: HttpRequest, session_id: int) -> HttpResponse:
    session = get_session(session_id)
    left = paper_left_with(signed_in(request), session.id)
    offers = list(session.offers.exclude(kind=ProductKind.GOODS))
    context = {
        "session": session,
        "theirs": [(offer, left[offer.code]) for offer in offers if offer.code in left],
        "others": [offer for offer in offers if offer.code not in left],
    }
    return render(request, "floor/runners/report.html", context)


@page("floor-sales/<int:report_id>/correct/", RUNNER, MANAGER)
@consistent_read()
def correct_floor_report(request: HttpRequest, report_id: int) -> HttpResponse:
    staff = signed_in(request)
    report = selectors.report_open_to(staff, report_id)
    lines = list(report.lines.all())
    reported = {line.product: 0 for line in lines}
    offers = list(report.session.offers.exclude(kind=ProductKind.GOODS))
    usual = {(offer.code, offer.price_cents, "") for offer in offers}
    reported |= {
        line.product: line.quantity
        for line in lines
        if (line.product, line.unit_cents, line.sold_as) in usual
    }
    from_office = staff.holds(MANAGER) and "office" in request.GET
    context = {
        "report": report,
        "said": lines,
        "reported": [(offer, reported[offer.code]) for offer in offers if offer.code in reported],
        "others": [offer for offer in offers if offer.code not in reported],
        "back": reverse("floor_and_late_sales", args=[report.session_id])
        if from_office
        else f"{reverse('runner_home')}?session={report.session_id}",
    }
    return render(request, "floor/runners/correct.html", context)


@page("runner/face/", RUNNER, MANAGER)
def runner_face(request: HttpRequest) -> HttpResponse:
    game = game_in_play()
    papers = list(game.papers.all()) if game else []
    context: dict[str, Any] = {"game": game}
    if len({paper.perm_id for paper in papers}) > 1:
        context["papers"] = {paper.product: paper.product_name for paper in papers}
    if request.GET.get("number"):
        try:
            query = read_query(FaceQuery, request.GET.dict())
            context["checked"] = selectors.look_at_face(query.number, query.product)
        except Refusal as refusal:
            context["problem"] = refusal.message
    return render(request, "floor/runners/face.html", context)
