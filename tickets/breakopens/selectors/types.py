"""These selectors read the ticket types."""

from django.db.models import Count, Q

from core.errors import find
from progressives.models import Pot
from tickets.breakopens.models import Deal, TicketType
from tickets.breakopens.rules.plan import TicketPlan
from tickets.breakopens.shapes import TicketTypeState


def get_ticket_type(code: str) -> TicketType:
    return find(TicketType.objects.all(), "such ticket type", code=code)


def ticket_plans() -> list[TicketPlan]:
    return [each.plan for each in TicketType.objects.all()]


def pot_names() -> dict[str, str]:
    return {pot.code: pot.name for pot in Pot.objects.all()}


def pots_to_feed() -> dict[str, Pot]:
    """Return the running pots that a deal can add a step to, by code."""
    running = Pot.objects.filter(retired=False)
    return {pot.code: pot for pot in running if not pot.plan.growing.is_one_games_own}


def type_states(**which: str) -> list[TicketTypeState]:
    unopened = Count("deals", filter=Q(deals__status=Deal.Status.IN_STOCK))
    names = pot_names()
    return [
        TicketTypeState(
            code=each.code,
            settings=each.plan,
            profit_cents=each.plan.profit_cents,
            further_prizes=each.plan.further_prizes(names),
            in_stock=each.in_stock,
            version=each.version,
        )
        for each in TicketType.objects.filter(**which).annotate(in_stock=unopened).order_by("id")
    ]
