"""This module chooses the days to simulate, and plays them."""

from collections.abc import Sequence
from dataclasses import fields
from datetime import timedelta

from core import clock
from core.errors import Refusal
from demo.practice.calendar import unplayed_between
from demo.practice.founding import add_the_rest, found_practice_hall
from demo.robots.cast import the_cast
from demo.robots.crew import Crew
from demo.robots.night import Nights, Progress, in_a_hurry
from demo.samples.options import add_options
from demo.simulation.pots import TalliedPot
from demo.simulation.tally import Tally
from floor.stage.selectors import the_stage
from floor.stage.services import resume_hall
from hall.details.selectors.hall import the_hall
from ledger.selectors import balances
from progressives.models import Pot
from sessions.models import BingoSession
from sessions.selectors.charities import month_of
from sessions.selectors.schedule import Scheduled, business_date_now
from sessions.selectors.sessions import unclosed_sessions

TWO_MONTHS_OF_DAYS = 62


def prepare(*, days: int, seed: int, sample: str | None) -> list[Scheduled]:
    """Get the practice hall ready, and return the sessions to play.

    The days end yesterday. If the hall has already played some of them, they follow its last day
    instead.
    """
    with clock.fixed_at(clock.now() - timedelta(days=days + 1)):
        found_practice_hall(sample, seed)
        if the_hall().jurisdiction_code == "alberta" and not BingoSession.objects.exists():
            add_options(actor=None)
        add_the_rest()
    first = business_date_now() - timedelta(days=days)
    if latest := BingoSession.objects.last():
        _tidy_up(Crew(the_cast(seed)))
        first = max(first, latest.business_date + timedelta(days=1))
    return unplayed_between(first, first + timedelta(days=days - 1))


def prepare_last_month(*, seed: int, sample: str | None) -> list[Scheduled]:
    """Get a new practice hall ready, and return all of last month's sessions."""
    if BingoSession.objects.exists():
        raise Refusal(
            "already_played",
            "This practice hall has played. Set BINGOHALL_DATA_DIR to an empty folder.",
        )
    since = prepare(days=TWO_MONTHS_OF_DAYS, seed=seed, sample=sample)
    first, last = month_of(business_date_now().replace(day=1) - timedelta(days=1))
    return [each for each in since if first <= each.business_date <= last]


def _tidy_up(crew: Crew) -> None:
    """Pay every prize and close every session, because the tally starts with nothing open."""
    if the_stage().paused_at:
        resume_hall(actor=crew.cast.manager)
    unclosed = unclosed_sessions()
    for session in unclosed:
        crew.money.after_play(session)
    crew.paymaster.pay_queue(unclosed[0] if unclosed else None)
    for session in unclosed:
        crew.manager.close(session, "A simulation was started.")


def play(
    sessions: Sequence[Scheduled], *, seed: int, players: int, progress: Progress = lambda _: None
) -> Tally:
    figures = Pot.objects.values(*(figure.name for figure in fields(TalliedPot)))
    tally = Tally(balances(), [TalliedPot(**each) for each in figures])
    crew = Crew(the_cast(seed, tally), players)
    nights = Nights(crew, sessions[0].starts_at - timedelta(days=1), progress)
    with in_a_hurry():
        for scheduled in sessions:
            nights.play(scheduled)
    return tally
