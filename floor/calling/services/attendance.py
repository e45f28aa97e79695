"""These commands take the attendance reading, which fixes the prizes that go by attendance."""

from core import clock
from core.commands import command, note
from floor.calling.selectors.attendance import reading_due_at
from floor.stage.services import announce
from hall.staff.models import Staff
from sales.till.models.attendance import AttendanceReading
from sales.till.selectors.attendance import head_count
from sessions.models import BingoSession
from sessions.selectors.sessions import get_session, require_open


@command("attendance.read", urgent=True)
def read_attendance(*, actor: Staff | None, session_id: int) -> AttendanceReading:
    session = require_open(get_session(session_id))
    count = head_count(session)
    note(session_id=session_id, **count._asdict())
    announce(session, f"The attendance for prizes is {count.players}.")
    return session.attendance_readings.create(at=clock.now(), actor=actor, **count._asdict())


def read_if_due(session: BingoSession) -> None:
    """Take the reading if its time has come.

    Call this inside a command. Starting a game calls this too, so that no prize waits for a timer.
    """
    due = reading_due_at(session)
    if session.is_open and due and due <= clock.now():
        read_attendance(actor=None, session_id=session.id)


@command("attendance.read", urgent=True)
def read_on_time(*, actor: None, session_id: int) -> None:
    """Take the timed reading. It is checked again here, since each web process has a timer."""
    read_if_due(get_session(session_id))
