"""These commands edit session types, the week, closed days and special events."""

from datetime import date, timedelta

from core.commands import command, note
from core.errors import BadInput, Refusal, find
from core.naming import code_for, require_room, require_unused
from core.versions import require_unchanged
from games.timing import WEEKDAYS
from hall.setup_review import reviewed
from hall.staff.models import Staff
from planning.selectors.catalogue import saved_week
from planning.selectors.uses import uses_of_session_type
from planning.shapes.catalogue import (
    NewClosedDays,
    NewSessionType,
    SpecialEventPlan,
    Week,
)
from progressives.models import Pot
from progressives.services.pots import save_pot
from sessions.models import ClosedDay, SessionType, Slot, SpecialEvent
from sessions.plans import SlotPlan
from sessions.selectors.schedule import business_date_now, get_session_type
from sessions.services.catalogue import save_session_type, save_week

MAX_SESSION_TYPES = 40
LONGEST_CLOSURE_DAYS = 366


@command("setup.session_type_added", urgent=True)
def add_session_type(*, actor: Staff | None, wanted: NewSessionType) -> SessionType:
    others = dict(SessionType.objects.values_list("code", "name"))
    require_unused(wanted.name, "session", others.values())
    require_room(len(others), MAX_SESSION_TYPES, "types of session")
    kind = save_session_type(actor=actor, code=code_for(wanted.name, others), name=wanted.name)
    Slot.objects.bulk_create(
        Slot(session_type=kind, weekday=WEEKDAYS.index(day), starts_at=wanted.starts_at)
        for day in set(wanted.days)
    )
    note(days=wanted.days, starts_at=wanted.starts_at)
    return kind


@command("setup.session_type_renamed", urgent=True)
def rename_session_type(
    *, actor: Staff | None, code: str, name: str, version: str | None = None
) -> SessionType:
    kind = get_session_type(code)
    require_unchanged(version, kind.version, "this session's name")
    others = SessionType.objects.exclude(id=kind.id)
    require_unused(name, "session", others.values_list("name", flat=True))
    return save_session_type(actor=actor, code=code, name=name)


@command("setup.session_type_removed", urgent=True)
@reviewed()
def remove_session_type(*, actor: Staff | None, code: str) -> None:
    """Remove a type of session that was never held, with its days and price lists.

    Pots that it shared are left to the other types.
    """
    kind = get_session_type(code)
    if kind.sessions.exists():
        raise Refusal(
            "in_use",
            f"{kind.name} has been held, so it is kept with the records. "
            "To stop holding it, untick its days.",
        )
    if use := next(uses_of_session_type(kind), None):
        raise Refusal("in_use", f"{kind.name} cannot be removed: it is {use.words}.")
    for plan in [pot.plan for pot in Pot.objects.all() if code in pot.plan.sessions_named]:
        others = tuple(each for each in plan.session_types if each != code)
        kept = tuple(each for each in plan.play_offs if each.session_type != code)
        save_pot(
            actor=actor, plan=plan.model_copy(update={"session_types": others, "play_offs": kept})
        )
    note(code=code, name=kind.name)
    kind.delete()


@command("setup.week_edited", urgent=True)
@reviewed()
def edit_week(*, actor: Staff | None, week: Week, version: str | None = None) -> None:
    require_unchanged(version, saved_week().version, "the week")
    slots = [
        SlotPlan(session_type=code, weekday=WEEKDAYS.index(day), starts_at=starts_at)
        for code, days in week.starts.items()
        for day, starts_at in days.items()
    ]
    save_week(actor=actor, slots=slots)


def require_not_past(day: date) -> None:
    if day < business_date_now():
        raise BadInput.at("date", "That day has passed. Check the date.")


@command("setup.days_closed", urgent=True)
@reviewed()
def close_days(*, actor: Staff | None, wanted: NewClosedDays) -> None:
    require_not_past(wanted.date)
    count = ((wanted.until or wanted.date) - wanted.date).days + 1
    if not 1 <= count <= LONGEST_CLOSURE_DAYS:
        raise BadInput.at("until", "Give a last day that follows the first, within a year.")
    for number in range(count):
        day = wanted.date + timedelta(days=number)
        ClosedDay.objects.update_or_create(date=day, defaults={"reason": wanted.reason})
    note(closed=wanted)


@command("setup.day_reopened", urgent=True)
@reviewed()
def reopen_day(*, actor: Staff | None, closed_day_id: int) -> None:
    closed = find(ClosedDay.objects.all(), "such closed day", id=closed_day_id)
    note(date=closed.date)
    closed.delete()


@command("setup.event_saved", urgent=True)
@reviewed()
def save_event(
    *,
    actor: Staff | None,
    plan: SpecialEventPlan,
    event_id: int | None = None,
    version: str | None = None,
) -> SpecialEvent:
    event = SpecialEvent() if event_id is None else _unopened_event(event_id)
    if event_id:
        require_unchanged(version, event.version, "this event")
    kind = get_session_type(plan.session_type)
    require_not_past(plan.date)
    if other := kind.special_events.filter(date=plan.date).exclude(id=event_id or 0).first():
        raise BadInput.at("date", f"“{other.name}” is already that day's {kind.name}.")
    if kind.sessions.filter(business_date=plan.date).exists():
        raise BadInput.at("date", f"That day's {kind.name} has already been opened.")
    event.session_type, event.date = kind, plan.date
    event.name, event.starts_at = plan.name, plan.starts_at
    event.save()
    note(event=plan.model_dump(exclude={"version"}))
    return event


@command("setup.event_removed", urgent=True)
@reviewed()
def remove_event(*, actor: Staff | None, event_id: int) -> None:
    event = _unopened_event(event_id)
    note(name=event.name, date=event.date)
    event.delete()


def _unopened_event(event_id: int) -> SpecialEvent:
    event = find(SpecialEvent.objects.all(), "such special event", id=event_id)
    if event.session_type.sessions.filter(business_date=event.date).exists():
        raise Refusal("in_use", f"{event.name} has been opened, so it stays on the schedule.")
    return event
