"""These loops time auto-call and the attendance reading, so that no console has to."""

import threading

from core import clock
from floor.calling.selectors.attendance import reading_due_at
from floor.calling.selectors.auto_call import next_auto_turn
from floor.calling.services.attendance import read_on_time
from floor.calling.services.auto_call import lapse_auto_call, take_auto_turn
from floor.live import process
from floor.live.loops import background_loop
from sessions.selectors.sessions import open_sessions

# A turn this late means that the server was down or asleep, and the room may be empty.
LAPSES_AFTER_SECONDS = 5.0

# Each start of the server gives the loop a new thread.
_this_run = threading.local()


@background_loop
def auto_call() -> float | None:
    """Take the turn that is due, unless it was already waiting when this process started.

    If another web process is running, it takes that turn and this one joins in. If none is,
    auto-call lapses until the caller switches it on again.
    """
    turn = next_auto_turn()
    if not hasattr(_this_run, "inherited"):
        _this_run.inherited = turn
    if turn is None:
        return None
    late = (clock.now() - turn.due_at).total_seconds()
    # With no console, nobody could stop the balls for a shout.
    lost_at = process.screens().console_lost_at
    if late >= LAPSES_AFTER_SECONDS or (lost_at and lost_at >= turn.set_at):
        lapse_auto_call(actor=None, turn=turn)
        return None
    if turn == _this_run.inherited:
        return LAPSES_AFTER_SECONDS - late
    if late < 0:
        return -late
    take_auto_turn(actor=None, turn=turn)
    return 0


@background_loop
def attendance_reading() -> float | None:
    waits = []
    for session in open_sessions():
        # A session opened after the set time has sold nothing yet, so its first game takes it.
        if (due := reading_due_at(session)) and due > session.opened_at:
            waits.append(max((due - clock.now()).total_seconds(), 0))
            if not waits[-1]:
                read_on_time(actor=None, session_id=session.id)
    return min(waits, default=None)
