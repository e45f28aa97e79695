"""This module chooses a practice hall's next session, so that one is open at any hour."""

from datetime import date, timedelta

from core import clock
from games.rules.calendar import program_on
from games.selectors.programs import program_plans
from sessions.models import BingoSession
from sessions.selectors.schedule import Scheduled, business_date_now, scheduled_between

LOOKS_AHEAD = timedelta(days=60)
SESSION_LASTS = timedelta(hours=3)
FORGOTTEN_AFTER = timedelta(hours=8)


def unplayed_between(first: date, last: date) -> list[Scheduled]:
    """Return the scheduled sessions that have a program, and start after the latest one played.

    Earlier ones are left out, because pots build in the order of the calendar.
    """
    latest, plans = BingoSession.objects.last(), program_plans()
    return [
        each
        for each in scheduled_between(first, last)
        if latest is None or each.starts_at > latest.starts_at
        if program_on(plans, each.session_type.code, each.business_date)
    ]


def session_due() -> Scheduled | None:
    """Return the session that a real hall would now be selling or playing.

    If today's are all over, return the last of them, or else the next one to come.
    """
    today, latest = business_date_now(), BingoSession.objects.last()
    first = max(today, latest.business_date) if latest else today
    to_come = unplayed_between(first, first + LOOKS_AHEAD)
    todays = [each for each in to_come if each.business_date == today]
    unfinished = [each for each in todays if each.starts_at + SESSION_LASTS > clock.now()]
    return next(iter(unfinished or todays[-1:] or to_come), None)


def sessions_just_past(count: int, within: timedelta) -> list[Scheduled]:
    today, due = business_date_now(), session_due()
    recent = unplayed_between(today - within, today)
    over = [each for each in recent if each.starts_at + SESSION_LASTS < clock.now()]
    return [each for each in over if due is None or each.starts_at < due.starts_at][-count:]


def was_left_behind(session: BingoSession) -> bool:
    old = session.opened_at + FORGOTTEN_AFTER < clock.now()
    return old and session.business_date < business_date_now()
