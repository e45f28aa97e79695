"""These routes keep the way in which the proceeds are shared."""

from accounting.statements import services
from accounting.statements.selectors.terms import sharing_list
from accounting.statements.shapes import SharingChange, SharingList
from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import MANAGER, OVERSEERS


@api.get("charities/sharing/", *OVERSEERS)
def list_sharing(request: ApiRequest) -> SharingList:
    """The ways of sharing and their rates, each from its first month."""
    return sharing_list()


@api.post("charities/sharing/", MANAGER)
def set_sharing(request: ApiRequest, body: SharingChange) -> SharingList:
    """Set the way of sharing from a month on. A month that is over needs the chairperson's PIN."""
    services.set_sharing(
        actor=request.actor, approver=request.approver, plan=body, version=body.version
    )
    return sharing_list()
