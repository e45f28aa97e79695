"""This service divides a part's purses again, when their sums or their winners have changed."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from core import clock
from hall.house_rules import HouseRules
from sales.accounts.services.balances import refresh_devices
from verification.claims.models import Claim, Closing
from verification.claims.selectors.claims import shares_for
from verification.prizes.models.prizes import Prize, PrizeLine, Purse
from verification.prizes.services.purses import divide

Winners = dict[Purse, list[Claim]]


def settle_slips(closings: Sequence[Closing], winners: Winners, rules: HouseRules) -> None:
    """Count what each player has been paid towards what they are due, and owe them the rest."""
    short: dict[int, Counter[Purse]] = defaultdict(Counter)
    for purse, claims in winners.items():
        lucky = bool(purse.play and purse.play.plan.lucky)
        shares = shares_for(purse.kind, purse.amount_cents, claims, rules, one_each=lucky)
        for player, each in shares.items():
            short[player][purse] = sum(each)
    slips = Prize.objects.filter(closing__in=closings)
    for player in {slip.player_id for slip in slips if slip.player_id}:
        theirs = slips.filter(player=player)
        _count_payments(list(theirs.filter(status=Prize.Status.PAID)), short[player])
        for slip in theirs.filter(status=Prize.Status.OWED):
            here = [c for purse, c in short[player].items() if purse.closing_id == slip.closing_id]
            if not here or (slip.amount_cents and max(here) <= 0):
                slip.status, slip.cancelled_at = Prize.Status.CANCELLED, clock.now()
                slip.save(update_fields=["status", "cancelled_at"])
    for purse, claims in winners.items():
        divide(purse, claims)
    refresh_devices(*slips.values_list("player__dealt__account", flat=True))


def _count_payments(paid: Sequence[Prize], short: Counter[Purse]) -> None:
    """Take one player's paid slips off `short`.

    What was paid from a purse that they no longer win moves to one that they do, by a pair of
    lines that leave the slip's total as it was.
    """
    shares: Mapping[Prize, Counter[Purse]] = {slip: Counter() for slip in paid}
    for line in PrizeLine.objects.filter(prize__in=paid).select_related("prize", "purse"):
        shares[line.prize][line.purse] += line.amount_cents
        short[line.purse] -= line.amount_cents
    for slip, by_purse in shares.items():
        for source, cents in by_purse.items():
            for target in short:
                moved = min(cents, -short[source], short[target])
                if moved > 0:
                    for purse, change in ((source, -moved), (target, moved)):
                        slip.lines.create(purse=purse, amount_cents=change, at=clock.now())
                    cents -= moved
                    short[source] += moved
                    short[target] -= moved
