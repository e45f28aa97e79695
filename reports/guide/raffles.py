"""This module writes the guide's chapter on raffles."""

from calendar import day_name
from collections.abc import Iterator

from core.words import listed, long_date
from reports.guide.blocks import Block, Heading, Points, Text
from reports.guide.facts import Facts
from sessions.models import SessionType
from tickets.raffles.rules.plan import RafflePlan
from tickets.raffles.selectors.raffles import raffle_plans


def raffles(facts: Facts) -> Iterator[Block]:
    plans = [plan for plan in raffle_plans() if not plan.retired]
    if not plans:
        return
    yield Text(
        "Raffle tickets are sold at the till and on the floor, and are good for that session's "
        "draw only. Sales close before the draw, which is witnessed. If nobody shows the ticket "
        "that is drawn, another is drawn. Tickets for a raffle that is called off are refunded."
    )
    for plan in plans:
        changes = sorted(
            each.starts_on for each in plan.rate_changes if each.starts_on > facts.today
        )
        later = [f"From {long_date(day)}: {plan.words_on(day)}" for day in changes]
        yield Heading(plan.name)
        yield Points(
            (f"Tickets are {plan.prices}.", _when(plan), plan.words_on(facts.today), *later)
        )


def _when(plan: RafflePlan) -> str:
    named = SessionType.objects.filter(code__in=plan.session_types).values_list("name", flat=True)
    sessions = f"each {listed(list(named))} session" if plan.session_types else "every session"
    days = [f"{day_name[day]}s" for day in sorted(set(plan.weekdays))]
    return f"It is held at {sessions}{f' on {listed(days)}' if days else ''}."
