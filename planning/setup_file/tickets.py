"""These sections hold ticket types and raffles. An import adds and updates, and removes none."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from hall.staff.models import Staff
from planning.setup_file.section import Section
from tickets.breakopens.rules.plan import TicketPlan
from tickets.breakopens.selectors.types import ticket_plans
from tickets.breakopens.services.types import MOST_TICKET_TYPES, save_ticket_type
from tickets.raffles.rules.plan import RafflePlan
from tickets.raffles.selectors.raffles import raffle_plans
from tickets.raffles.services.setup import MOST_RAFFLES, save_raffle


def _load(actor: Staff | None, plans: Sequence[TicketPlan]) -> None:
    for plan in plans:
        save_ticket_type(actor=actor, plan=plan)


TICKET_TYPES = Section(
    "ticket_types",
    Annotated[list[TicketPlan], Field(max_length=MOST_TICKET_TYPES)],
    ticket_plans,
    _load,
    key=lambda plan: plan.code,
    optional=True,
)


def _load_raffles(actor: Staff | None, plans: Sequence[RafflePlan]) -> None:
    for plan in plans:
        save_raffle(actor=actor, plan=plan)


RAFFLES = Section(
    "raffles",
    Annotated[list[RafflePlan], Field(max_length=MOST_RAFFLES)],
    raffle_plans,
    _load_raffles,
    key=lambda plan: plan.code,
    optional=True,
)
