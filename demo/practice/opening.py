"""This module gets a practice hall ready for a visitor."""

from datetime import timedelta
from math import inf
from time import monotonic

from core import clock
from core.audit.models import AuditEntry
from core.database.migrating import migrate
from demo.practice.calendar import session_due, sessions_just_past, was_left_behind
from demo.practice.founding import add_the_rest, found_practice_hall, sample_meant
from demo.robots.cast import the_cast
from demo.robots.crew import Crew
from demo.robots.night import Nights, Progress, in_a_hurry
from floor.stage.selectors import the_stage
from floor.stage.services import resume_hall
from sessions.models import BingoSession
from sessions.selectors.schedule import business_date_now
from sessions.selectors.sessions import open_sessions, unclosed_sessions
from sessions.services.sessions import OPENS_AHEAD

# Each past session is played only if it should be over within these seconds of the start,
# so that a slow computer gets a shorter past and not a longer wait.
PAST_WITHIN = (inf, 22, 19)
PRIZES_LEFT_WAITING = 2
EARLY_BIRDS = 20
LEFT_BEHIND = "The practice hall was left before the session ended."


def halls_luck() -> str:
    """Return a random seed of this hall's own, so that a restart deals the same cards."""
    return AuditEntry.objects.get(number=1).hash


def get_ready(
    sample: str | None, progress: Progress = lambda _: None, *, seconds_spent: float = 0
) -> None:
    """Make the practice hall, play its recent past and open a session.

    `progress` is called with each further share of the work that is done.
    """
    started = monotonic() - seconds_spent
    migrate()
    progress(0.15)
    past = sample_meant(sample).past
    with in_a_hurry():
        with clock.fixed_at(clock.now() - past):
            found_practice_hall(sample)
            add_the_rest()
        progress(0.05)
        crew = Crew(the_cast(halls_luck()))
        if not BingoSession.objects.exists():
            _play_the_past(
                crew, past, started, lambda share: progress(share * 0.75 / len(PAST_WITHIN))
            )
        close_what_was_left(crew)
        if session := keep_one_open(crew):
            crew.manager.equip_robots(session)
            crew.cashier.serve(session, EARLY_BIRDS - crew.cashier.served(session))


def _play_the_past(crew: Crew, past: timedelta, started: float, progress: Progress) -> None:
    nights, takes = Nights(crew, clock.now() - past, progress, brisk=True), 0.0
    sessions = sessions_just_past(len(PAST_WITHIN), past)
    for scheduled, seconds in zip(sessions, PAST_WITHIN, strict=False):
        begun = monotonic()
        if begun + takes - started > seconds:
            return
        nights.play(scheduled, leaving_unpaid=PRIZES_LEFT_WAITING)
        takes = monotonic() - begun


def close_what_was_left(crew: Crew) -> None:
    for session in filter(was_left_behind, unclosed_sessions()):
        crew.manager.close(session, LEFT_BEHIND)
        if the_stage().paused_at:
            resume_hall(actor=crew.cast.manager)


def keep_one_open(crew: Crew) -> BingoSession | None:
    """Return an open session, opening one if need be, or None if the schedule is empty."""
    if already := open_sessions():
        return already[0]
    due = session_due()
    if due is None:
        return None
    # Keen practice can outrun the calendar by more than a real hall may open ahead.
    too_early = due.business_date > business_date_now() + OPENS_AHEAD
    with clock.fixed_at(due.starts_at if too_early else clock.now()):
        return crew.manager.open(due)
