"""This module follows a pot from session to session, for as long as nobody wins it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from math import prod

from games.rules.odds import BALLS
from games.rules.room_odds import chance_of_a_winner
from progressives.rules import money
from progressives.rules.money import PotState, Stake
from progressives.rules.plan import PotPlan

AS_GOOD_AS_WON = 0.001


@dataclass(frozen=True)
class Sitting:
    """This is a session that will play for the pot, with what it is expected to sell."""

    day: date
    day_number: int  # It rises by one on each day that raises a daily count.
    name: str
    sales_cents: int = 0
    # These matter for a pot that is won by the count.
    ways: tuple[int, ...] = ()
    faces: int = 0
    dual: bool = False
    precall_balls: int = 0
    # A lucky-number pot needs the parts in each of its games, and the share who hold a ticket.
    parts: tuple[int, ...] = ()
    ticket_share: float = 1.0
    has_must_go: bool = True
    locked: Stake | None = None


@dataclass(frozen=True)
class Prospect:
    """This is what a pot would pay at one session, and its chances of being won."""

    sitting: Sitting
    stake: Stake
    chance: float  # The chance here, if the pot has not been won before.
    goes_here: float
    gone_by: float


def _lucky_chance(plan: PotPlan, sitting: Sitting, must_go: bool) -> float:
    """Return the chance that a lucky-number pot is won in this session.

    The lucky call is equally likely to be any of 75, however many faces are in play.
    """
    missed = prod(1 - parts * sitting.ticket_share / BALLS for parts in sitting.parts)
    if must_go and sitting.has_must_go and sitting.ticket_share:
        missed *= 0 if plan.cap.plays_on_for_a_ticket else 1 - sitting.ticket_share
    return 1 - missed


def chance_in(plan: PotPlan, sitting: Sitting, stake: Stake) -> float:
    if plan.lucky:
        return _lucky_chance(plan, sitting, stake.must_go)
    if stake.must_go:
        return 1.0
    if stake.count < sitting.precall_balls:
        return 0.0
    by = chance_of_a_winner(sitting.ways, stake.count, sitting.faces, sitting.dual)
    if plan.winning.exact:
        return by - chance_of_a_winner(sitting.ways, stake.count - 1, sitting.faces, sitting.dual)
    return by


def follow(
    plan: PotPlan, state: PotState, sittings: Iterable[Sitting], capped_on_number: int | None
) -> Iterator[Prospect]:
    unwon = 1.0
    for sitting in sittings:
        share = money.share_from(plan, sitting.sales_cents)
        days = 0 if capped_on_number is None else sitting.day_number - capped_on_number
        stake = sitting.locked or money.stake(plan, state, share_cents=share, days_since_cap=days)
        chance = chance_in(plan, sitting, stake)
        goes_here, unwon = unwon * chance, unwon * (1 - chance)
        yield Prospect(sitting, stake, chance, goes_here, 1 - unwon)
        if unwon < AS_GOOD_AS_WON:
            return
        state = money.complete(plan, state, share_cents=share, on=sitting.day).state
        if capped_on_number is None and state.capped_on:
            capped_on_number = sitting.day_number
        state = money.go_unwon(plan, state).state


def gone_by(prospects: Sequence[Prospect], chance: float) -> Prospect | None:
    """Return the first session by which the pot has this chance of having been won."""
    return next((each for each in prospects if each.gone_by >= chance), None)
