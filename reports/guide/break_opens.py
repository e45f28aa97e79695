"""This module writes the guide's chapter on break-open tickets."""

from collections.abc import Iterator

from core.money import dollars, spoken_dollars
from progressives.models import Pot
from progressives.selectors.pots import summary_of
from reports.guide.blocks import Block, Cell, GuideTable, Heading, Points, Text, row
from reports.guide.facts import Facts
from tickets.breakopens.selectors.types import pot_names, ticket_plans


def break_opens(facts: Facts) -> Iterator[Block]:
    plans, names = [plan for plan in ticket_plans() if not plan.retired], pot_names()
    if not plans:
        return
    large = spoken_dollars(facts.hall.rules.hold_from_cents)
    yield Text(
        "Each box of tickets holds a fixed number of winners. Take a winning ticket to its seller. "
        f"The paymaster pays an event prize, and any ticket that wins {large} or more."
    )
    rows = [
        row(
            Cell(plan.name, plan.further_prizes(names)),
            dollars(plan.price_cents),
            f"{plan.ticket_count:,}",
            dollars(plan.prizes_cents),
        )
        for plan in plans
    ]
    yield GuideTable(("Ticket", "Price", "In a box", "Instant prizes"), tuple(rows), figures=True)
    fed = {step.pot for plan in plans for step in plan.steps}
    for pot in Pot.objects.filter(code__in=fed, retired=False):
        if not pot.plan.on_bingo:
            yield Heading(pot.name)
            yield Points(tuple(summary_of(pot.plan)))
