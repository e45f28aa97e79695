"""The tally works out for itself which play-off a session has reached."""

from datetime import date, timedelta
from typing import Any

from progressives.models import PotPlay
from sessions.models import BingoSession, Slot

WEEKS = {"first": 0, "second": 1, "third": 2, "fourth": 3}


def latest_play_off(session: BingoSession, code: str, play_offs: Any) -> date | None:
    """Return the date of the latest that is this session, or has gone by since it was set."""
    if not play_offs:
        return None
    plays = PotPlay.objects.filter(pot__code=code).order_by("session__starts_at")
    history = [(play.session.business_date, play.plan) for play in plays.select_related("session")]
    reached = []
    for rule in play_offs:
        since = next(day for day, terms in history if rule.date or rule in terms.play_offs)
        reached += days_reached(rule, since, session)
    return max(reached, default=None)


def days_reached(rule: Any, since: date, session: BingoSession) -> list[date]:
    """List one play-off's dates, from `since` up to this session."""
    today = session.business_date
    last = today if _has_come(rule.session_type, session) else today - timedelta(days=1)
    days = (since + timedelta(days=n) for n in range((last - since).days + 1))
    return [day for day in days if _falls_on(rule, day)]


def _has_come(session_type: str, tonight: BingoSession) -> bool:
    """Say whether that type of session is this one, or is earlier in a day."""
    starts = dict(
        Slot.objects.order_by("-starts_at").values_list("session_type__code", "starts_at")
    )
    own = tonight.session_type.code
    if session_type in starts and own in starts:
        return session_type == own or starts[session_type] < starts[own]
    return session_type == own


def _falls_on(rule: Any, day: date) -> bool:
    def month_ends_within(days: int) -> bool:
        return (day + timedelta(days=days)).month != day.month

    if rule.on == "date":
        return bool(day == rule.date)
    if rule.on == "day_of_month":
        return bool(
            day.day == rule.day_of_month or (day.day < rule.day_of_month and month_ends_within(1))
        )
    in_week = (
        month_ends_within(7) if rule.week == "last" else (day.day - 1) // 7 == WEEKS[rule.week]
    )
    return in_week and day.weekday() == rule.weekday
