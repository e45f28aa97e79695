"""This module follows a pot from session to session, for as long as nobody wins it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from math import prod

from games.rules.odds import BALLS
from games.rules.record import Calling
from games.rules.room_odds import chance_of_a_winner
from progressives.rules import money
from progressives.rules.money import Stake
from progressives.rules.plan import PotPlan
from progressives.rules.state import Occasion, PotState

AS_GOOD_AS_WON = 0.001


@dataclass(frozen=True)
class ComingSession:
    """This is a session that will play for the pot, with what it is expected to sell."""

    day: date
    day_number: int  # It rises by one on each day that raises a daily count.
    name: str
    sales_cents: int = 0
    # These matter for a pot that is won by the count.
    ways: tuple[int, ...] = ()
    faces: int = 0
    dual: bool = False
    calling: Calling | None = None  # Only where it changes the odds.
    faces_needed: int = 1
    precall_balls: int = 0
    games: int = 1  # A side game plays for its pot in each.
    # A lucky-number pot needs the parts in each of its games, and the share who hold a ticket.
    parts: tuple[int, ...] = ()
    ticket_share: float = 1.0
    has_must_go: bool = True
    locked: Stake | None = None
    completed: bool = False  # Its share and step are in the pot already.
    play_off_on: date | None = None


@dataclass(frozen=True)
class Prospect:
    """This is what a pot would pay at one session, and its chances of being won."""

    coming: ComingSession
    stake: Stake
    chance: float  # The chance here, if the pot has not been won before.
    goes_here: float
    gone_by: float


def _lucky_chance(plan: PotPlan, coming: ComingSession, must_go: bool) -> float:
    """Return the chance that a lucky-number pot is won in this session.

    The lucky call is equally likely to be any of 75, however many faces are in play.
    """
    missed = prod(1 - parts * coming.ticket_share / BALLS for parts in coming.parts)
    if must_go and coming.has_must_go and coming.ticket_share:
        missed *= 0 if plan.cap.plays_on_for_a_ticket else 1 - coming.ticket_share
    return 1 - missed


def chance_in(plan: PotPlan, coming: ComingSession, stake: Stake) -> float:
    if plan.lucky:
        return _lucky_chance(plan, coming, stake.must_go)
    if stake.must_go:
        return 1.0
    if stake.count < coming.precall_balls:
        return 0.0
    room = coming.faces, coming.dual, coming.calling, coming.faces_needed
    by = chance_of_a_winner(coming.ways, stake.count, *room)
    if plan.winning.exact:
        return by - chance_of_a_winner(coming.ways, stake.count - 1, *room)
    return 1 - (1 - by) ** coming.games if coming.games > 1 else by


def follow(
    plan: PotPlan,
    state: PotState,
    coming_sessions: Iterable[ComingSession],
    capped_on_number: int | None,
) -> Iterator[Prospect]:
    unwon = 1.0
    for coming in coming_sessions:
        share = money.share_from(plan, coming.sales_cents)
        days = 0 if capped_on_number is None else coming.day_number - capped_on_number
        on = Occasion(coming.day, days, coming.play_off_on)
        stake = coming.locked or money.stake(plan, state, share_cents=share, on=on)
        chance = chance_in(plan, coming, stake)
        goes_here, unwon = unwon * chance, unwon * (1 - chance)
        yield Prospect(coming, stake, chance, goes_here, 1 - unwon)
        if unwon < AS_GOOD_AS_WON:
            return
        if coming.completed:
            continue
        state = money.complete(plan, state, share_cents=share, on=coming.day).state
        if capped_on_number is None and state.capped_on:
            capped_on_number = coming.day_number
        state = money.go_unwon(plan, state, on=coming.day).state


def gone_by(prospects: Sequence[Prospect], chance: float) -> Prospect | None:
    """Return the first session by which the pot has this chance of having been won."""
    return next((each for each in prospects if each.gone_by >= chance), None)
