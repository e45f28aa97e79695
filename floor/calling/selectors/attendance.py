"""This selector says when a session's attendance reading is due."""

from datetime import datetime, timedelta

from sessions.models import BingoSession


def reading_due_at(session: BingoSession) -> datetime | None:
    """Return when the reading is due, or None if it has been taken or the hall takes none."""
    rules = session.rules
    if not rules.attendance_reading:
        return None
    due = session.starts_at + timedelta(minutes=rules.attendance_reading_minutes)
    return None if session.attendance_readings.filter(at__gte=due).exists() else due
