"""These routes read the calendar, and cancel one session of one date."""

from datetime import timedelta

from core.shapes import Window
from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import MANAGER, STAFF
from planning.selectors.calendar import calendar_days
from planning.selectors.catalogue import plan_of, plans_of
from planning.services import cancellations
from planning.shapes.calendar import CalendarDay
from planning.shapes.catalogue import CancellationPlan, SavedCancellation
from sessions.api.sessions import ScheduleQuery
from sessions.models import Cancellation
from sessions.selectors.schedule import business_date_now


@api.get("calendar/", *STAFF)
def get_calendar(request: ApiRequest, query: ScheduleQuery) -> list[CalendarDay]:
    """Each day's sessions, cancelled ones too, with the program that each plays."""
    first = query.first or business_date_now()
    return calendar_days(first, first + timedelta(days=query.days - 1))


@api.get("cancellations/", *STAFF)
def list_cancellations(request: ApiRequest, query: Window) -> list[SavedCancellation]:
    """Sessions that are cancelled, the latest first."""
    latest_first = Cancellation.objects.select_related("session_type").reverse()
    return plans_of(SavedCancellation, latest_first[query.rows])


@api.post("cancellations/", MANAGER, status=201)
def cancel_session(request: ApiRequest, body: CancellationPlan) -> SavedCancellation:
    """Cancel one session of one date. If it is open it ends, and its sales can be refunded."""
    return plan_of(SavedCancellation, cancellations.cancel_session(actor=request.actor, plan=body))


@api.delete("cancellations/<int:cancellation_id>/", MANAGER)
def take_back_cancellation(request: ApiRequest, cancellation_id: int) -> None:
    """Hold a cancelled session after all. One that was open is open again."""
    cancellations.take_back(actor=request.actor, cancellation_id=cancellation_id)
