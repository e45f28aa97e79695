"""The days on which a daily count rose are read from the pot's own history."""

from collections.abc import Iterator
from datetime import date, timedelta

from core import clock
from hall.details.selectors.hall import the_hall
from hall.house_rules import HouseRules
from progressives.models import CountAdvance, Pot
from progressives.selectors.stakes import occasion_on
from sessions.selectors.schedule import business_date_now

DAY = timedelta(days=1)


def _unrecorded(pot: Pot, today: date, rules: HouseRules) -> Iterator[CountAdvance]:
    """A day's count comes from how the pot stood as that day began, whatever has happened since."""
    recorded = pot.advances.last()
    first_capped = pot.moves.exclude(capped_on=None).first()
    if first_capped is None:
        return
    day = recorded.day if recorded else first_capped.business_date
    standing = pot.moves.filter(business_date__lte=day).last()
    closing = {move.business_date: move for move in pot.moves.filter(business_date__gt=day)}
    while (day := day + DAY) <= today:
        if standing and standing.capped_on:
            before, count = (
                pot.plan.counting.count_for(standing.state, occasion_on(standing, each, rules))
                for each in (day - DAY, day)
            )
            if count > before:
                yield CountAdvance(
                    pot=pot, day=day, count=count, capped_on=standing.capped_on, at=clock.now()
                )
        standing = closing.get(day, standing)


def unrecorded_advances() -> list[CountAdvance]:
    if clock.now() - clock.sure_now() > clock.LONGEST_SEASON:
        return []  # The year may be a mistake, and these records could not be taken back.
    today, rules = business_date_now(), the_hall().rules
    return [
        advance
        for pot in Pot.objects.filter(retired=False)
        if pot.plan.counting.follows_cap_date
        for advance in _unrecorded(pot, today, rules)
    ]
