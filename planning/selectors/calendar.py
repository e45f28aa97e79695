"""This selector lays the schedule out by day, with the program that each session plays."""

from collections import defaultdict
from datetime import date, timedelta

from games.models import SessionProgram
from games.rules.calendar import program_on
from games.selectors.programs import program_plans
from planning.shapes.calendar import CalendarDay, CalendarSession
from sessions.models import Cancellation, ClosedDay
from sessions.selectors.schedule import scheduled_between


def calendar_days(first: date, last: date) -> list[CalendarDay]:
    plans, dates = program_plans(), (first, last)
    closed = set(ClosedDay.objects.filter(date__range=dates).values_list("date", flat=True))
    cancellations = Cancellation.objects.filter(date__range=dates)
    cancelled = {(each.session_type_id, each.date): each.id for each in cancellations}
    copies = SessionProgram.objects.filter(session__business_date__range=dates)
    names = copies.values_list("session__session_type", "session__business_date", "name")
    opened = {(kind, day): name for kind, day, name in names}
    held = defaultdict(list)
    for each in scheduled_between(first, last, with_cancelled=True):
        kind, day = each.session_type, each.business_date
        due = None if (kind.id, day) in opened else program_on(plans, kind.code, day)
        held[day].append(
            CalendarSession(
                session_type=kind.code,
                name=each.name,
                starts_at=each.starts_at,
                program=due.code if due else None,
                program_name=due.name if due else opened.get((kind.id, day)),
                cancellation_id=cancelled.get((kind.id, day)),
            )
        )
    days = [first + timedelta(days=number) for number in range((last - first).days + 1)]
    return [CalendarDay(date=day, closed=day in closed, sessions=held[day]) for day in days]
