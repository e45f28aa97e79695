from datetime import datetime, timedelta

from sessions.models import BingoSession


def reading_due_at(session: BingoSession) -> datetime | None:
    """None if the hall takes none, or the one for the set time has been taken."""
    rules = session.rules
    if not rules.attendance_reading:
        return None
    due = session.starts_at + timedelta(minutes=rules.attendance_reading_minutes)
    return None if session.attendance_readings.filter(at__gte=due).exists() else due
