"""These routes read and sign the end of a month."""

from accounting.month_end import services
from accounting.month_end.selectors import month_end_of, month_in_hand
from accounting.month_end.shapes import MonthEnd, MonthQuery, MonthSigning
from core.database.reading import consistent_read
from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import MANAGER, OVERSEERS


@api.get("month-end/", *OVERSEERS)
def get_month_end(request: ApiRequest, query: MonthQuery) -> MonthEnd:
    """A month's steps, its statement, what it owes, and its signatures."""
    with consistent_read():
        return month_end_of(query.month or month_in_hand())


@api.post("month-end/sign/", MANAGER)
def sign_month(request: ApiRequest, body: MonthSigning) -> MonthEnd:
    """Sign a month, with the chairperson's PIN. It never changes afterwards."""
    facts = body.model_dump(exclude={"approval"})
    services.sign_month(actor=request.actor, approver=request.approver, **facts)
    return month_end_of(body.month)
