"""This inspection checks that Turbo's cards, prizes and pot agree with the ledger."""

from collections.abc import Iterator

from django.db.models import F, Sum

from core.inspection import inspection
from core.money import dollars
from ledger import accounts
from ledger.selectors import balance
from progressives.models import PotMove
from turbo.models import TurboCard, TurboGame
from turbo.rules import CODE


@inspection
def turbo_equals_the_ledger() -> Iterator[str]:
    kept = TurboCard.objects.filter(returned=None).exclude(game__status__in=TurboGame.REFUNDED)
    games = TurboGame.objects.aggregate(
        prizes=Sum("prize_cents", default=0),
        pot=Sum("pot_added_cents", default=0) - Sum("pot_paid_cents", default=0),
    )
    for what, cents, account in (
        ("cards", kept.aggregate(cents=Sum("price_cents", default=0))["cents"], accounts.sales),
        ("prizes", games["prizes"], accounts.prizes),
    ):
        if cents != (booked := balance(account(CODE))):
            yield f"Turbo's {what} come to {dollars(cents)}, but the ledger has {dollars(booked)}."
    moves = PotMove.objects.filter(pot__code=CODE).exclude(game_ref="")
    net = F("added_cents") + F("guarantee_cents") - F("paid_cents")
    moved = moves.aggregate(cents=Sum(net, default=0))["cents"]
    if games["pot"] != moved:
        yield (
            f"Turbo's pot moves come to {dollars(games['pot'])}, "
            f"but its control sheet has {dollars(moved)}."
        )
