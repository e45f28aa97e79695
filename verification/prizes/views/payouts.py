"""These pages are the paymaster's station and the slips printed there."""

from datetime import timedelta
from typing import Any

from django.db.models import Max, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from core import clock
from hall.backups import numbering
from hall.details.selectors.hall import the_hall
from hall.staff.roles import MANAGER, PAYMASTER
from hall.web.pages import page, signed_in
from sessions.models import BingoSession
from verification.prizes.models.payments import WinnerDetails
from verification.prizes.models.prizes import Hold, Prize
from verification.prizes.rules.payouts import settle, slip_number_in
from verification.prizes.selectors import prizes
from verification.prizes.selectors.cheques import next_cheque_number
from verification.prizes.selectors.paid_by_hand import may_be_paid_already, possible_payers
from verification.prizes.selectors.payees import account_of
from verification.prizes.slip import prize_rows

ROWS = 100
# An original is on show only long enough to reach the printer.
ORIGINAL_LASTS = timedelta(minutes=2)
ID_KINDS = (
    "Driver's licence",
    "Passport",
    "Provincial photo card",
    "Permanent resident card",
    "Status card",
    "Other government ID",
)


def _age(prize: Prize) -> str:
    minutes = int((clock.now() - prize.at).total_seconds() // 60)
    if minutes >= 48 * 60:
        return f"{minutes // (24 * 60)} days"
    return f"{minutes // 60} h" if minutes >= 60 else f"{minutes} min" if minutes > 0 else "New"


def _shown(prize: Prize) -> dict[str, Any]:
    state = prizes.prize_state(prize)
    withheld = state.withheld_cents or 0
    goods = state.merchandise_cents
    return dict(state) | {
        "age": _age(prize),
        "earlier": prize.session.status == BingoSession.Status.CLOSED,
        "cash": settle(prize.amount_cents, to_withhold_cents=withheld, in_cash=True),
        "cheque_cents": prize.amount_cents - withheld,
        "with_goods": settle(
            prize.amount_cents, to_withhold_cents=withheld, merchandise_cents=goods, in_cash=True
        ),
    }


def _queue(request: HttpRequest) -> dict[str, Any]:
    waiting = prizes.waiting_prizes()
    show_paid = "paid" in request.GET
    paid = prizes.all_prizes().filter(status=Prize.Status.PAID)
    latest_paid = paid.annotate(paid_at=Max("payments__at")).order_by("-paid_at", "-number")
    count = waiting.count()
    # Prizes that nobody came for must never push tonight's off the list.
    listed = latest_paid[:ROWS] if show_paid else waiting[max(count - ROWS, 0) :]
    return {
        "show_paid": show_paid,
        "rows": [_shown(prize) for prize in listed],
        "waiting": count,
        "unlisted": 0 if show_paid else max(count - ROWS, 0),
        "owed_cents": waiting.aggregate(cents=Sum("amount_cents", default=0))["cents"],
    }


@page("payouts/", PAYMASTER, MANAGER, menu=("Stations", "Payouts", 40))
def payout_queue(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("slip", "")[:40].strip()
    number = slip_number_in(typed)
    if number and Prize.objects.filter(number=number).exists():
        return redirect(f"/payouts/{number}/")
    unknown = {
        "not_found": typed,
        "lost": number and numbering.why_skipped(numbering.PRIZE_SLIPS, number),
    }
    return render(request, "verification/prizes/payouts.html", _queue(request) | unknown)


@page("payouts/<int:number>/", PAYMASTER, MANAGER)
def payout(request: HttpRequest, number: int) -> HttpResponse:
    prize = prizes.get_prize(number)
    context = {
        "prize": _shown(prize),
        "cards": [face for claim in prizes.winning_claims(prize) for face in claim.faces],
        "holds": Hold.objects.filter(prize=prize).select_related("released_by"),
        "has_details": WinnerDetails.objects.filter(prize=prize).exists(),
        "next_cheque": next_cheque_number(),
        "id_kinds": ID_KINDS,
        "has_account": account_of(prize) is not None,
        "may_be_paid": may_be_paid_already(prize),
        "payers": dict(possible_payers(prize, signed_in(request)).values_list("id", "name")),
    }
    return render(request, "verification/prizes/payouts.html", _queue(request) | context)


@page("payouts/<int:number>/slip/", PAYMASTER, MANAGER)
def prize_slip(request: HttpRequest, number: int) -> HttpResponse:
    prize = prizes.get_prize(number)
    last = prize.prints.last()
    original = (
        last is not None
        and not last.copy
        and request.GET.get("print") == str(last.id)
        and clock.now() - last.at < ORIGINAL_LASTS
    )
    rows = prize_rows(the_hall(), prize, copy=not original)
    return render(
        request, "sales/printing/slip.html", {"title": f"Prize slip {number}", "rows": rows}
    )
