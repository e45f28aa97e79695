"""These reads give a session's stakes. Counts follow from dates, so no pot waits for a job."""

from collections.abc import Mapping
from datetime import date

from django.db.models import QuerySet

from core.prepared import prepared
from games.models import Part
from hall.house_rules import HouseRules
from progressives.models import PotFigures, PotPlay
from progressives.rules.consolation import capped_consolation
from progressives.rules.money import Stake, share_from, stake
from progressives.rules.state import Occasion
from sessions.models import BingoSession


@prepared
def _plays(session_id: int) -> QuerySet[PotPlay]:
    return PotPlay.objects.filter(session_id=session_id).select_related("pot")


def plays_of(session: BingoSession) -> dict[str, PotPlay]:
    plays = _plays(session.id)
    for play in plays:
        play.session = session
    return {play.pot.code: play for play in plays}


def days_since_cap(pot: PotFigures, day: date, rules: HouseRules) -> int:
    """Return how many times a daily count has risen for a session on `day`."""
    if pot.capped_on is None or day <= pot.capped_on:
        return 0
    if rules.closed_days_count:
        return (day - pot.capped_on).days
    # Days before this system's first session are unknown, so they all count.
    held = BingoSession.objects.order_by("business_date").values_list("business_date", flat=True)
    unknown = max((min(held.first() or day, day) - pot.capped_on).days - 1, 0)
    between = held.filter(business_date__gt=pot.capped_on, business_date__lt=day)
    return unknown + between.distinct().count() + 1


def occasion_on(pot: PotFigures, day: date, rules: HouseRules) -> Occasion:
    """Return the occasion for a pot between its sessions."""
    return Occasion(day, days_since_cap(pot, day, rules))


def occasion_of(play: PotPlay) -> Occasion:
    day = play.session.business_date
    return Occasion(day, days_since_cap(play.pot, day, play.session.rules), play.play_off_on)


def use_capped_consolation(part: Part, plays: Mapping[str, PotPlay]) -> None:
    """Give a part its pot's consolation at the cap, if that is due. This does not save the part.

    It is settled as the game starts, since an earlier session may win the pot or take it there.
    """
    play = plays.get(part.pot)
    if play is None or part.prize_cents is not None:
        return
    if prize := capped_consolation(play.plan, play.pot.state):
        part.frozen_prize = prize.model_dump(mode="json", exclude_defaults=True)


def share_now(play: PotPlay, net_sales: Mapping[str, int]) -> int:
    return share_from(play.plan, play.plan.sales_from(net_sales))


def stake_of(play: PotPlay, net_sales: Mapping[str, int]) -> Stake:
    """Return the stake. It is an estimate until its game starts, and the next pot's after a win."""
    if play.status in (PotPlay.Status.LOCKED, PotPlay.Status.PLAYED):
        return Stake(play.prize_cents, play.count, play.must_go)
    return stake(
        play.plan,
        play.pot.state,
        share_cents=0 if play.status == PotPlay.Status.WON else share_now(play, net_sales),
        on=occasion_of(play),
    )


def handed_on(play: PotPlay) -> bool:
    """Tell whether a later session has begun to play for this pot."""
    return (
        play.locked_entry is not None
        and PotPlay.objects.filter(pot=play.pot_id, locked_entry__gt=play.locked_entry).exists()
    )
