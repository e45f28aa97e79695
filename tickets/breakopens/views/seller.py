"""These pages are the station of whoever sells break-opens or pays their large winners."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from core.database.reading import consistent_read
from core.errors import Refusal
from hall.staff.models import Staff
from hall.staff.roles import PAYMASTER
from hall.web.pages import page, signed_in
from sales.cash.models.drawers import Drawer
from sessions.models import BingoSession
from sessions.selectors.sessions import unclosed_sessions
from tickets.breakopens.models import Deal
from tickets.breakopens.selectors import deals
from tickets.breakopens.selectors.deals import SELLERS
from tickets.breakopens.selectors.events import events_due

MOST_OFFERED = 12


def session_chosen(request: HttpRequest, staff: Staff) -> BingoSession | None:
    """Return the session that was asked for, or else the one that this person is working."""
    drawers = Drawer.objects.filter(staff=staff, closed_at=None)
    working = set(drawers.values_list("session_id", flat=True))
    return min(
        unclosed_sessions(),
        key=lambda each: (
            str(each.id) != request.GET.get("session"),
            not each.is_open,
            each.id not in working,
            each.starts_at,
        ),
        default=None,
    )


def _to_offer() -> list[Deal]:
    """Return the deals that are part sold, and then the oldest unopened one of each type."""
    begun = Deal.objects.filter(status=Deal.Status.OPEN, tickets_left__gt=0)
    unopened = Deal.objects.filter(status=Deal.Status.IN_STOCK).order_by("-id")
    oldest = {deal.ticket_type_id: deal for deal in unopened}
    return [*begun, *sorted(oldest.values(), key=str)][:MOST_OFFERED]


@page("break-opens/", *SELLERS, PAYMASTER, menu=("Stations", "Break-opens", 46))
@consistent_read()
def break_open_seller(request: HttpRequest) -> HttpResponse:
    staff, problem = signed_in(request), ""
    session = session_chosen(request, staff)
    if serial := request.GET.get("serial", "").strip():
        try:
            address = reverse("break_open_deal", args=[deals.deal_with_serial(serial).id])
            return redirect(f"{address}?session={session.id}" if session else address)
        except Refusal as refusal:
            problem = refusal.message
    mine = deals.counts().filter(drawer__staff=staff, drawer__session=session) if session else None
    out = list(deals.turns_out())
    context = {
        "session": session,
        "sessions": sorted(unclosed_sessions(), key=lambda each: each.starts_at),
        "problem": problem,
        "sells": staff.holds(*SELLERS),
        "held": [turn for turn in out if turn.drawer and turn.drawer.staff == staff],
        "others": [turn for turn in out if turn.drawer and turn.drawer.staff != staff],
        "returned": mine.exclude(unsold=None).order_by("-id") if mine is not None else [],
        "offered": _to_offer(),
        "due": events_due(),
    }
    return render(request, "tickets/breakopens/seller.html", context)
