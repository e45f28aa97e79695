"""Pots as the back office sees them."""

from datetime import date

from hall.errors import find
from hall.selectors.hall import the_hall
from progressives.models import Pot
from progressives.rules.money import count_after
from progressives.selectors.stakes import days_since_cap
from progressives.shapes.pots import PotStanding
from sessions.selectors.schedule import business_date_now


def get_pot(code: str) -> Pot:
    return find(Pot.objects.all(), "such pot", code=code)


def played_for(pot: Pot) -> bool:
    return pot.plays.exclude(locked_entry=None).exists()


def count_on(pot: Pot, day: date) -> int:
    return count_after(pot.plan, pot.state, days_since_cap(pot, day, the_hall().rules))


def standing_of(pot: Pot) -> PotStanding:
    return PotStanding(
        code=pot.code,
        name=pot.name,
        retired=pot.retired,
        balance_cents=pot.balance_cents,
        seed_cents=pot.seed_cents,
        count=None if pot.plan.lucky else count_on(pot, business_date_now()),
        capped_on=pot.capped_on,
        played_for=played_for(pot),
        settings=pot.plan,
    )
