"""This module works out a month's statement from the tally's diary, in either way of sharing."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from fractions import Fraction
from math import floor

from accounting.statements.models import SharingTerms
from demo.simulation.arithmetic import nearest, percentage
from demo.simulation.money.diary import Page, by_kind
from sessions.models import CharityShare

BINGO_COSTS = ("prizes", "pot_funding", "guarantees", "share_rounding", "errors", "over_short")
SALES = ("sales", "break_open_sales", "raffle_sales")


def wins_of(sums: Counter[str], shortages: int) -> dict[str, int]:
    """Return each game's win. A charity's shortage comes off its share, and not off the win."""
    bingo = sums["sales"] + sums["cash_rounding"] + sums["exchange"] + shortages
    return {
        "bingo_win": bingo - sum(sums[kind] for kind in BINGO_COSTS),
        "break_open_win": sums["break_open_sales"]
        - sums["break_open_prizes"]
        - sums["break_open_pots"],
        "raffle_win": sums["raffle_sales"] - sums["raffle_prizes"] - sums["raffle_pot_funding"],
    }


def divided(cents: int, worked: Counter[int]) -> dict[int, int]:
    """Divide by sessions worked. The odd cents go to those who lost most by rounding down."""
    exact = {key: Fraction(cents * count, worked.total()) for key, count in sorted(worked.items())}
    shares = {key: floor(share) for key, share in exact.items()}
    for key in sorted(exact, key=lambda each: -(exact[each] % 1))[: cents - sum(shares.values())]:
        shares[key] += 1
    return shares


class TalliedMonth:
    """`charities` has the id of the charity that worked each session in the diary."""

    def __init__(self, first: date, diary: Sequence[Page], charities: Mapping[int, int]) -> None:
        self.first = first
        self.pages = [page for page in diary if page.day.replace(day=1) == first]
        self.sums = by_kind(self.pages)
        earlier = [page for page in diary if page.day < first]
        self.sessions = sorted({page.session_id for page in self.pages if page.session_id})
        held = set(self.sessions) - {page.session_id for page in earlier}
        self.worked = Counter(charities[key] for key in held)
        self.short: Counter[int] = Counter()  # By session.
        self.shortages: Counter[int] = Counter()  # By charity.
        for key in self.sessions:
            before = by_kind(page for page in earlier if page.session_id == key)["over_short"]
            self.short[key] = max(before + self.of(key)["over_short"], 0) - max(before, 0)
            self.shortages[charities[key]] += self.short[key]
        self.owed: dict[str, int] = {}
        self.lines = wins_of(self.sums, self.short.total())
        terms = SharingTerms.objects.filter(month__lte=first).order_by("month").last()
        if terms and terms.method == "ontario_pooling":
            self._pool(terms)
        else:
            self._take_a_percentage()
        self.shares = divided(self.lines["charities"], self.worked)
        for key, short in self.shortages.items():
            self.owed[f"charities_owed:{key}"] = self.shares.get(key, 0) - short

    def of(self, session_id: int) -> Counter[str]:
        return by_kind(page for page in self.pages if page.session_id == session_id)

    def _take_a_percentage(self) -> None:
        sums, net = self.sums, sum(self.lines.values())
        share = CharityShare.objects.filter(month__lte=self.first).order_by("month").last()
        share_bp = share.share_bp if share and self.worked else 0
        other, costs = (
            sums["goods"] + sums["other_income"],
            sums["expenses"] + sums["running_costs"],
        )
        self.lines.update(
            gaming_net=net,
            non_gaming=other,
            expenses=costs,
            proceeds=net + other - costs,
            charities=percentage(max(net + other - costs, 0), share_bp),
        )

    def _pool(self, terms: SharingTerms) -> None:
        sums = self.sums
        marketing = percentage(max(self.lines["bingo_win"], 0), terms.marketing_bp)
        net, other = sum(self.lines.values()) - marketing, sums["goods"] + sums["other_income"]
        exact = Fraction(net * terms.operator_bp - other * terms.non_gaming_bp, 100_00)
        operator = nearest(exact)
        hst = percentage(max(operator, 0), terms.hst_bp)
        fees = self.worked.total() * terms.session_fee_cents
        fees += percentage(sum(sums[kind] for kind in SALES), terms.sales_fee_bp)
        left = net - operator - hst - fees - sums["expenses"]
        self.lines.update(
            marketing=marketing,
            gaming_net=net,
            non_gaming=other,
            operator=operator,
            hst=hst,
            fees=fees,
            expenses=sums["expenses"],
            loss=min(left, 0),
            unshared=0 if self.worked else max(left, 0),
            charities=max(left, 0) if self.worked else 0,
        )
        self.owed.update(
            operator_owed=operator + hst + other - sums["running_costs"],
            marketing_owed=marketing,
            fees_owed=fees,
        )
