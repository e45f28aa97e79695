"""These are the back office's pages of deals and of ticket types."""

from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.database.reading import consistent_read
from hall.staff.roles import MANAGER, OVERSEERS
from hall.web.pages import page, page_of, signed_in
from progressives.models import Pot
from tickets.breakopens.models import Deal, TicketType
from tickets.breakopens.rules.events import EVENTS
from tickets.breakopens.selectors.deals import deal_states
from tickets.breakopens.selectors.types import get_ticket_type, ticket_plans, type_states

Status = Deal.Status


@page("deals/", *OVERSEERS, menu=("Money", "Break-open deals", 25))
@consistent_read()
def break_open_stock(request: HttpRequest) -> HttpResponse:
    urgency = Case(
        When(status=Status.OUT, then=0),
        When(status=Status.OPEN, then=1),
        When(status=Status.IN_STOCK, then=2),
        default=3,
    )
    in_order = Deal.objects.order_by(urgency, "-id")
    shown = page_of(request, in_order.values_list("id", flat=True))
    states = deal_states(in_order.filter(id__in=list(shown)))
    on_order = [plan for plan in ticket_plans() if not plan.retired]
    context = {
        "page": shown,
        "rows": [(state, Status(state.status).label) for state in states],
        "manages": signed_in(request).holds(MANAGER),
        "types": [(plan.code, f"{plan.name} {plan.form_number}") for plan in on_order],
    }
    return render(request, "tickets/breakopens/stock.html", context)


@page("ticket-types/", MANAGER, menu=("Set-up", "Ticket types", 35))
@consistent_read()
def ticket_types(request: HttpRequest) -> HttpResponse:
    return render(request, "tickets/breakopens/types.html", {"types": type_states()})


def _type_form(request: HttpRequest, held: TicketType | None) -> HttpResponse:
    context = {
        "plan": held and held.plan,
        "version": held.version if held else "",
        "events": [(kind.key, kind.title) for kind in EVENTS],
        "with_a_prize": ",".join(EVENTS.keys_where(lambda kind: kind.has_prize)),
        "pots": {
            pot.code: pot.name for pot in Pot.objects.all() if not pot.plan.growing.is_one_games_own
        },
    }
    return render(request, "tickets/breakopens/type_form.html", context)


@page("ticket-types/new/", MANAGER)
def new_ticket_type(request: HttpRequest) -> HttpResponse:
    return _type_form(request, None)


@page("ticket-types/<slug:code>/edit/", MANAGER)
def edit_ticket_type(request: HttpRequest, code: str) -> HttpResponse:
    return _type_form(request, get_ticket_type(code))
