"""This module shares a month's proceeds among the charities that worked it, to the cent."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.money import share_of


@dataclass(frozen=True)
class Sharing:
    proceeds_cents: int
    pool_cents: int
    shares_cents: list[int]


def apportion(cents: int, weights: Sequence[int]) -> list[int]:
    """Divide `cents` by weight, rounding each share down.

    The odd cents go to the largest remainders, and to the first of them on a tie.
    """
    whole = sum(weights)
    if not whole:
        return [0] * len(weights)
    parts = [divmod(cents * weight, whole) for weight in weights]
    odd = cents - sum(part for part, _ in parts)
    lucky = sorted(range(len(parts)), key=lambda place: -parts[place][1])[:odd]
    return [part + (place in lucky) for place, (part, _) in enumerate(parts)]


def shortage_charged(before_cents: int, during_cents: int) -> int:
    """Return what a charity is charged this month for one session's shortage.

    The arguments are the shortage less any overage, before this month and during it. An overage is
    never the charity's, but cash that is found later repays what it was charged.
    """
    return max(before_cents + during_cents, 0) - max(before_cents, 0)


def share_month(
    *, net_cents: int, shortages_cents: int, share_bp: int, sessions: Sequence[int]
) -> Sharing:
    """Work out the charities' pool and each one's share of it.

    The net has already borne the shortages. They are added back, so that each is charged once.
    """
    proceeds = net_cents + shortages_cents
    pool = share_of(proceeds, share_bp) if proceeds > 0 and any(sessions) else 0
    return Sharing(proceeds, pool, apportion(pool, sessions))
