"""These sections of the file hold charities. An import adds and updates, and removes none."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from accounting.statements.models import SharingTerms
from accounting.statements.services import reaches_the_past, set_sharing
from accounting.statements.shapes import SharingPlan
from core.errors import find
from core.shapes import Code, Day, Input, Name
from hall.staff.models import Staff
from planning.selectors.catalogue import plans_of
from planning.setup_file.section import Section
from sessions.models import Charity, CharityShare, Duty
from sessions.rules.turns import Turn
from sessions.selectors.charities import share_in, weekly_duties
from sessions.selectors.schedule import business_date_now, get_session_type
from sessions.services.charities import MOST_CHARITIES, save_charity, set_share
from sessions.services.weekly_roster import MOST_WEEKLY_DUTIES, add_weekly_duty, remove_weekly_duty
from sessions.shapes.charities import MOST_VOLUNTEERS, CharityPlan, SharePlan, WeeklyTurn


def _load_charities(actor: Staff | None, plans: Sequence[CharityPlan]) -> None:
    known = {each.name.casefold(): each.id for each in Charity.objects.all()}
    for plan in plans:
        save_charity(actor=actor, plan=plan, charity_id=known.get(plan.name.casefold()))


def _load_shares(actor: Staff | None, plans: Sequence[SharePlan]) -> None:
    """Load the charities' shares.

    A past month that already has a share keeps it. The latest is loaded first, or an earlier share
    would cover the later months.
    """
    this_month = business_date_now().replace(day=1)
    for plan in sorted(plans, key=lambda plan: plan.month, reverse=True):
        if plan.month >= this_month or share_in(plan.month) is None:
            set_share(actor=actor, **dict(plan))


def _load_sharing(actor: Staff | None, plans: Sequence[SharingPlan]) -> None:
    """Load the ways of sharing.

    Terms that would reach this hall's past sessions hold from this month instead, so that an
    import changes no past statement.
    """
    this_month = business_date_now().replace(day=1)
    ordered = sorted(plans, key=lambda plan: plan.month)
    past = [plan for plan in ordered if plan.month < this_month]
    if not any(reaches_the_past(plan) for plan in past):
        loaded = ordered
    else:
        held = plans_of(SharingPlan, SharingTerms.objects.filter(month__lte=this_month))
        wanted, *now = (
            each.model_copy(update={"month": this_month}) for each in (past[-1], *held[-1:])
        )
        loaded = [*([] if wanted in now else [wanted]), *ordered[len(past) :]]
    for plan in loaded:
        set_sharing(actor=actor, plan=plan)


class WeeklyEntry(WeeklyTurn):
    charity: Name


def _weekly_roster() -> list[WeeklyEntry]:
    return [
        WeeklyEntry(
            session_type=each.session_type.code,
            starts_on=each.starts_on,
            every_weeks=each.every_weeks,
            volunteers=each.volunteers,
            charity=each.charity.name,
        )
        for each in weekly_duties()
    ]


def _load_weekly_roster(actor: Staff | None, entries: Sequence[WeeklyEntry]) -> None:
    """Load the weekly roster. A turn of the hall's own gives way to one that it would meet."""
    for own in weekly_duties():
        rivals = (each for each in entries if each.session_type == own.session_type.code)
        if any(own.turn.meets(Turn(each.starts_on, each.every_weeks)) for each in rivals):
            remove_weekly_duty(actor=actor, weekly_id=own.id)
    for entry in entries:
        charity = find(Charity.objects.all(), f"charity “{entry.charity}”", name=entry.charity)
        add_weekly_duty(actor=actor, charity_id=charity.id, plan=entry)


class RosterEntry(Input):
    session_type: Code
    business_date: Day
    charity: Name
    volunteers: Annotated[tuple[Name, ...], Field(max_length=MOST_VOLUNTEERS)] = ()


def _roster() -> list[RosterEntry]:
    """List who will work from today on. Past duties are records, and not part of the set-up."""
    coming = Duty.objects.filter(business_date__gte=business_date_now())
    return [
        RosterEntry(
            session_type=duty.session_type.code,
            business_date=duty.business_date,
            charity=duty.charity.name,
            volunteers=duty.volunteers,
        )
        for duty in coming.select_related("session_type", "charity").order_by(
            "business_date", "session_type_id"
        )
    ]


def _load_roster(_actor: Staff | None, entries: Sequence[RosterEntry]) -> None:
    """Load the roster, but only for sessions that are still to open and have no charity."""
    today = business_date_now()
    for entry in entries:
        kind, day = get_session_type(entry.session_type), entry.business_date
        charity = find(Charity.objects.all(), f"charity “{entry.charity}”", name=entry.charity)
        if day >= today and not kind.sessions.filter(business_date=day).exists():
            duty = {"charity": charity, "volunteers": list(entry.volunteers)}
            duty |= {"name": charity.name, "licence_number": charity.licence_number}
            Duty.objects.get_or_create(session_type=kind, business_date=day, defaults=duty)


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
ROSTER = Section(
    "charity_roster",
    Annotated[list[RosterEntry], Field(max_length=20_000)],
    _roster,
    _load_roster,
    key=lambda each: f"{each.session_type} on {each.business_date}",
    optional=True,
    one="session on the roster",
    many="sessions on the roster",
)
SHARING = Section(
    "sharing",
    Annotated[list[SharingPlan], Field(max_length=500)],
    lambda: plans_of(SharingPlan, SharingTerms.objects.all()),
    _load_sharing,
    key=lambda plan: plan.month.replace(day=1),
    optional=True,
    one="way of sharing",
    many="ways of sharing",
)
WEEKLY_ROSTER = Section(
    "weekly_roster",
    Annotated[list[WeeklyEntry], Field(max_length=MOST_WEEKLY_DUTIES)],
    _weekly_roster,
    _load_weekly_roster,
    key=lambda each: f"{each.session_type} from {each.starts_on}",
    optional=True,
    one="weekly turn",
    many="weekly turns",
)
