"""These routes keep the charities, their share of the proceeds and their roster."""

from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import CHAIRPERSON, MANAGER, OVERSEERS
from sessions.models import Charity, CharityShare
from sessions.selectors.charities import (
    listed_weekly,
    month_of,
    roster,
    shares_version,
    weekly_duties,
)
from sessions.selectors.schedule import business_date_now
from sessions.services import charities, weekly_roster
from sessions.shapes.charities import (
    Assignment,
    CharityChange,
    CharityPlan,
    ListedCharity,
    ListedShare,
    ListedWeeklyDuty,
    NewWeeklyDuty,
    RosterLine,
    RosterQuery,
    ShareChange,
)


@api.get("charities/", *OVERSEERS)
def list_charities(request: ApiRequest) -> list[ListedCharity]:
    """The hall's charities."""
    return [ListedCharity.model_validate(each) for each in Charity.objects.all()]


@api.post("charities/", MANAGER, status=201)
def add_charity(request: ApiRequest, body: CharityPlan) -> ListedCharity:
    """Add a charity."""
    return ListedCharity.model_validate(charities.save_charity(actor=request.actor, plan=body))


@api.put("charities/<int:charity_id>/", MANAGER)
def change_charity(request: ApiRequest, body: CharityChange, charity_id: int) -> ListedCharity:
    """Change or retire a charity. Past sessions keep the name and licence that they had."""
    charity = charities.save_charity(
        actor=request.actor, plan=body, charity_id=charity_id, version=body.version
    )
    return ListedCharity.model_validate(charity)


@api.delete("charities/<int:charity_id>/", MANAGER)
def remove_charity(request: ApiRequest, charity_id: int) -> None:
    """Remove a charity that has no sessions."""
    charities.remove_charity(actor=request.actor, charity_id=charity_id)


@api.get("charities/shares/", *OVERSEERS)
def list_charity_shares(request: ApiRequest) -> list[ListedShare]:
    """The charities' percentage of the proceeds, each from its first month."""
    version = shares_version()
    return [
        ListedShare(month=each.month, share_bp=each.share_bp, version=version)
        for each in CharityShare.objects.all()
    ]


@api.post("charities/shares/", MANAGER)
def set_charity_share(request: ApiRequest, body: ShareChange) -> ListedShare:
    """Set the charities' percentage from a month on."""
    share = charities.set_share(actor=request.actor, **dict(body))
    return ListedShare(month=share.month, share_bp=share.share_bp, version=shares_version())


@api.get("charities/roster/", *OVERSEERS)
def list_roster(request: ApiRequest, query: RosterQuery) -> list[RosterLine]:
    """A month's sessions, each with its charity and volunteers."""
    return roster(*month_of(query.month or business_date_now()))


@api.post("charities/roster/", MANAGER, CHAIRPERSON)
def assign_charity(request: ApiRequest, body: Assignment) -> None:
    """Set the charity and volunteers of a session, whether or not it has been opened."""
    facts = body.model_dump(exclude={"approval"})
    charities.assign_charity(actor=request.actor, approver=request.approver, **facts)


@api.get("charities/weekly-roster/", *OVERSEERS)
def list_weekly_roster(request: ApiRequest) -> list[ListedWeeklyDuty]:
    """The turns that repeat by week."""
    return [listed_weekly(each) for each in weekly_duties()]


@api.post("charities/weekly-roster/", MANAGER, status=201)
def add_weekly_duty(request: ApiRequest, body: NewWeeklyDuty) -> ListedWeeklyDuty:
    """Give a charity a session every week, or every few weeks."""
    added = weekly_roster.add_weekly_duty(
        actor=request.actor, charity_id=body.charity_id, plan=body
    )
    return listed_weekly(added)


@api.delete("charities/weekly-roster/<int:weekly_id>/", MANAGER)
def remove_weekly_duty(request: ApiRequest, weekly_id: int) -> None:
    """Take a turn off the weekly roster. Sessions that have opened keep their charity."""
    weekly_roster.remove_weekly_duty(actor=request.actor, weekly_id=weekly_id)
