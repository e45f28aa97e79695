"""These routes keep the charities, their share of the proceeds and their roster."""

from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import CHAIRPERSON, MANAGER, OVERSEERS
from sessions.models import Charity, CharityShare
from sessions.selectors.charities import month_of, roster, shares_version
from sessions.selectors.schedule import business_date_now
from sessions.services import charities
from sessions.shapes.charities import (
    Assignment,
    CharityChange,
    CharityPlan,
    ListedCharity,
    ListedShare,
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
