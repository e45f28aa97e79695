"""These routes edit session types, the week, closed days and special events."""

from core.shapes import Window
from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import MANAGER, STAFF
from planning.selectors.catalogue import plan_of, plans_of, saved_week
from planning.services import schedule
from planning.shapes.catalogue import (
    NewClosedDays,
    NewSessionType,
    SavedClosedDay,
    SavedSessionType,
    SavedSpecialEvent,
    SavedWeek,
    SessionTypeChange,
    SpecialEventDraft,
    WeekChange,
)
from sessions.models import ClosedDay, SessionType, SpecialEvent


@api.get("session-types/", *STAFF)
def list_session_types(request: ApiRequest) -> list[SavedSessionType]:
    """The types of session. Each has its own prices and program."""
    return plans_of(SavedSessionType, SessionType.objects.all())


@api.post("session-types/", MANAGER, status=201)
def add_session_type(request: ApiRequest, body: NewSessionType) -> SavedSessionType:
    """Add a type of session, and put it on the week."""
    return plan_of(SavedSessionType, schedule.add_session_type(actor=request.actor, wanted=body))


@api.put("session-types/<slug:code>/", MANAGER)
def rename_session_type(
    request: ApiRequest, body: SessionTypeChange, code: str
) -> SavedSessionType:
    """Rename a type of session. Its code stays."""
    kind = schedule.rename_session_type(
        actor=request.actor, code=code, name=body.name, version=body.version
    )
    return plan_of(SavedSessionType, kind)


@api.delete("session-types/<slug:code>/", MANAGER)
def remove_session_type(request: ApiRequest, code: str) -> None:
    """Remove a type of session that was never held, from the week, prices and pots too."""
    schedule.remove_session_type(actor=request.actor, code=code)


@api.get("week/", *STAFF)
def get_week(request: ApiRequest) -> SavedWeek:
    """The sessions that are held every week."""
    return saved_week()


@api.put("week/", MANAGER)
def change_week(request: ApiRequest, body: WeekChange) -> SavedWeek:
    """Replace the weekly schedule."""
    schedule.edit_week(actor=request.actor, week=body, version=body.version)
    return saved_week()


@api.get("closed-days/", *STAFF)
def list_closed_days(request: ApiRequest, query: Window) -> list[SavedClosedDay]:
    """Days on which no weekly session is held, the latest first."""
    return plans_of(SavedClosedDay, ClosedDay.objects.order_by("-date")[query.rows])


@api.post("closed-days/", MANAGER)
def close_days(request: ApiRequest, body: NewClosedDays) -> None:
    """Close the hall for a day, or for a run of days."""
    schedule.close_days(actor=request.actor, wanted=body)


@api.delete("closed-days/<int:closed_day_id>/", MANAGER)
def reopen_day(request: ApiRequest, closed_day_id: int) -> None:
    """Hold a closed day's sessions after all."""
    schedule.reopen_day(actor=request.actor, closed_day_id=closed_day_id)


@api.get("special-events/", *STAFF)
def list_special_events(request: ApiRequest, query: Window) -> list[SavedSpecialEvent]:
    """Sessions that are held on one date, the latest first."""
    events = SpecialEvent.objects.select_related("session_type").order_by("-date", "id")
    return plans_of(SavedSpecialEvent, events[query.rows])


@api.post("special-events/", MANAGER, status=201)
def add_special_event(request: ApiRequest, body: SpecialEventDraft) -> SavedSpecialEvent:
    """Add a special event. It replaces that day's weekly session of the same type."""
    return plan_of(SavedSpecialEvent, schedule.save_event(actor=request.actor, plan=body))


@api.put("special-events/<int:event_id>/", MANAGER)
def change_special_event(
    request: ApiRequest, body: SpecialEventDraft, event_id: int
) -> SavedSpecialEvent:
    """Change a special event that has not been opened."""
    event = schedule.save_event(
        actor=request.actor, plan=body, event_id=event_id, version=body.version
    )
    return plan_of(SavedSpecialEvent, event)


@api.delete("special-events/<int:event_id>/", MANAGER)
def remove_special_event(request: ApiRequest, event_id: int) -> None:
    """Remove a special event that has not been opened."""
    schedule.remove_event(actor=request.actor, event_id=event_id)
