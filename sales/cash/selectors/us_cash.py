"""These selectors add up the U.S. notes in a drawer or in the safe."""

from typing import NamedTuple

from django.db.models import QuerySet, Sum

from sales.cash.models.drawers import Drawer
from sales.cash.models.us_cash import UsCashMove
from sales.till.models.sales import Sale


class Notes(NamedTuple):
    us_cents: int
    worth_cents: int


def notes_taken(drawer: Drawer) -> Notes:
    sales = Sale.objects.filter(drawer=drawer, voided_at=None)
    return Notes(
        *sales.aggregate(a=Sum("us_cents", default=0), b=Sum("us_worth_cents", default=0)).values()
    )


def notes_moved(moves: QuerySet[UsCashMove]) -> Notes:
    return Notes(
        *moves.aggregate(a=Sum("us_cents", default=0), b=Sum("worth_cents", default=0)).values()
    )


def notes_in_safe() -> Notes:
    return notes_moved(UsCashMove.objects.all())
