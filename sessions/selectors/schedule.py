"""These selectors say which sessions the schedule holds, and on which business date."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from core import clock
from core.errors import find
from hall.details.selectors.hall import the_hall
from sessions.models import Cancellation, ClosedDay, PriceList, SessionType, Slot, SpecialEvent

# A session that starts before this hour belongs to the evening before.
DAY_TURNS_AT = time(5)


@dataclass(frozen=True)
class Scheduled:
    session_type: SessionType
    name: str
    business_date: date
    starts_at: datetime


def business_date_now() -> date:
    local = clock.now().astimezone(the_hall().zone)
    return local.date() - timedelta(days=local.time() < DAY_TURNS_AT)


def business_day_ends_at() -> datetime:
    return _moment(business_date_now() + timedelta(days=1), DAY_TURNS_AT, the_hall().zone)


def _moment(business_date: date, at: time, zone: tzinfo) -> datetime:
    day = business_date + timedelta(days=at < DAY_TURNS_AT)
    return datetime.combine(day, at, zone).astimezone(UTC)


def scheduled_between(first: date, last: date, *, with_cancelled: bool = False) -> list[Scheduled]:
    zone = the_hall().zone
    closed = set(ClosedDay.objects.filter(date__range=(first, last)).values_list("date", flat=True))
    slots = list(Slot.objects.select_related("session_type"))
    events = SpecialEvent.objects.filter(date__range=(first, last)).select_related("session_type")
    days = [first + timedelta(days=n) for n in range((last - first).days + 1)]
    held = {
        (day, slot.session_type): (slot.session_type.name, slot.starts_at)
        for day in days
        for slot in slots
        if slot.weekday == day.weekday() and day not in closed
    } | {(event.date, event.session_type): (event.name, event.starts_at) for event in events}
    cancellations = Cancellation.objects.filter(date__range=(first, last))
    cancelled = set() if with_cancelled else set(cancellations.values_list("date", "session_type"))
    found = [
        Scheduled(kind, name, day, _moment(day, at, zone))
        for (day, kind), (name, at) in held.items()
        if (day, kind.id) not in cancelled
    ]
    return sorted(found, key=lambda each: each.starts_at)


def price_list_on(session_type: SessionType, day: date) -> PriceList | None:
    return session_type.price_lists.filter(starts_on__lte=day).order_by("starts_on").last()


def get_session_type(code: str) -> SessionType:
    return find(SessionType.objects.all(), f"session type “{code}”", code=code)
