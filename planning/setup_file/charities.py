"""The sections about charities. A file adds and updates them, and removes none."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from hall.models import Staff
from planning.selectors.catalogue import plans_of
from planning.setup_file.section import Section
from sessions.models import Charity, CharityShare
from sessions.selectors.charities import share_in
from sessions.selectors.schedule import business_date_now
from sessions.services.charities import MOST_CHARITIES, save_charity, set_share
from sessions.shapes.charities import CharityPlan, SharePlan


def _load_charities(actor: Staff | None, plans: Sequence[CharityPlan]) -> None:
    known = {each.name.casefold(): each.id for each in Charity.objects.all()}
    for plan in plans:
        save_charity(actor=actor, plan=plan, charity_id=known.get(plan.name.casefold()))


def _load_shares(actor: Staff | None, plans: Sequence[SharePlan]) -> None:
    """The latest first, so that each past month is still free. One that is not keeps its own."""
    this_month = business_date_now().replace(day=1)
    for plan in sorted(plans, key=lambda plan: plan.month, reverse=True):
        if plan.month >= this_month or share_in(plan.month) is None:
            set_share(actor=actor, **dict(plan))


CHARITIES = Section(
    "charities",
    Annotated[list[CharityPlan], Field(max_length=MOST_CHARITIES)],
    lambda: plans_of(CharityPlan, Charity.objects.all()),
    _load_charities,
    key=lambda plan: plan.name.casefold(),
    optional=True,
)
CHARITY_SHARES = Section(
    "charity_shares",
    Annotated[list[SharePlan], Field(max_length=500)],
    lambda: plans_of(SharePlan, CharityShare.objects.all()),
    _load_shares,
    key=lambda plan: plan.month.replace(day=1),
    optional=True,
)
