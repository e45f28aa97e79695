"""These routes read and change the hall's details and house rules."""

from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import MANAGER, STAFF
from planning.selectors import hall
from planning.services.hall import change_details, edit_house_rules
from planning.shapes.hall import (
    HallDetailsChange,
    HouseRuleChanges,
    HouseRuleList,
    SavedHallDetails,
)


@api.get("hall-details/", *STAFF)
def get_hall_details(request: ApiRequest) -> SavedHallDetails:
    """The hall's name, address, time zone and province."""
    return hall.saved_hall_details()


@api.put("hall-details/", MANAGER)
def change_hall_details(request: ApiRequest, body: HallDetailsChange) -> SavedHallDetails:
    """Change the hall's details.
    The province is fixed by the first session, and the time zone while one is unclosed.
    """
    change_details(actor=request.actor, details=body, version=body.version)
    return hall.saved_hall_details()


@api.get("house-rules/", *STAFF)
def list_house_rules(request: ApiRequest) -> HouseRuleList:
    """Every house rule, with its explanation and its value."""
    return hall.house_rules()


@api.patch("house-rules/", MANAGER)
def set_house_rules(request: ApiRequest, body: HouseRuleChanges) -> HouseRuleList:
    """Change the house rules that are given, for sessions opened from now on."""
    edit_house_rules(actor=request.actor, changes=body)
    return hall.house_rules()
