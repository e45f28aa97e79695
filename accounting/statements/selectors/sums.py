"""These selectors sum the ledger by month and session, under the statement's headings."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from functools import reduce
from operator import or_

from django.db.models import Q, QuerySet, Sum

from accounting.expenses.categories import OUT_OF_POCKET
from accounting.statements.rules.ways import SALES, Gains
from accounting.statements.shapes import Game
from ledger.accounts import HEADING_OF, OPENING, Heading, kind_of
from ledger.models import Transfer
from ledger.movements import movements

POTS = ("pot", "seed")
# A link's prize goes onto a slip, less any part that is already among the hall's own prizes.
AWARDED = ("prizes_owed", "prizes")
# Break-opens and raffles keep their pots beside bingo's. The kind of transfer tells them apart.
OF_A_DEAL, OF_A_RAFFLE = "pot_deal", "pot_ace"
# Every pot is adjusted by the same kind of transfer, and these then pass that on to its own game.
PASSED_ON: dict[str, Game] = {"deal_pot_adjusted": "break_opens", "raffle_pot_adjusted": "raffles"}


@dataclass
class Sums:
    gains: Gains = field(default_factory=Counter)
    pots_change: Counter[Game] = field(default_factory=Counter)
    to_links_cents: int = 0
    out_of_pocket_cents: int = 0
    sold: bool = False


# By the month's first day, and then by session. None is what was booked outside any session.
Booked = defaultdict[date, defaultdict[int | None, Sums]]


def _touching(*kinds: str) -> Q:
    return reduce(
        or_, (Q(debit__startswith=f"{k}:") | Q(credit__startswith=f"{k}:") for k in kinds)
    )


def sums_between(first: date, last: date) -> Booked:
    transfers = Transfer.objects.filter(business_date__range=(first, last))
    booked: Booked = defaultdict(lambda: defaultdict(Sums))
    for each in movements(transfers):
        sums, heading = booked[each.day.replace(day=1)][each.session_id], HEADING_OF[each.kind]
        sums.gains[heading] += each.cents
        if (game := PASSED_ON.get(each.event)) and heading != Heading.BINGO_PRIZES:
            sums.pots_change[game] -= each.cents
            sums.pots_change["bingo"] += each.cents
        if each.kind == "link_shares":
            sums.to_links_cents -= each.cents
        sums.sold |= heading in SALES or each.kind == "goods"
        if f"{each.kind}:{each.code}" == OUT_OF_POCKET.account:
            sums.out_of_pocket_cents -= each.cents
    _add_pots(booked, transfers)
    return booked


def _add_pots(booked: Booked, transfers: QuerySet[Transfer]) -> None:
    """Add the change in the pots, and the links' prizes that were won here.

    A balance entered from the hall's old books is no change.
    """
    moved = transfers.filter(_touching(*POTS, "link_prizes"))
    moved = moved.exclude(debit=OPENING).exclude(credit=OPENING)
    rows = moved.values_list("business_date", "session_id", "kind", "debit", "credit")
    for day, session_id, event, debit, credit, cents in rows.annotate(Sum("amount_cents")):
        sums = booked[day.replace(day=1)][session_id]
        for account, other, change in ((credit, debit, cents), (debit, credit, -cents)):
            if kind_of(account) in POTS:
                sums.pots_change[_game_of(event)] += change
            elif kind_of(account) == "link_prizes" and kind_of(other) in AWARDED:
                sums.to_links_cents += change


def _game_of(event: str) -> Game:
    if event.startswith(OF_A_RAFFLE):
        return "raffles"
    return "break_opens" if event.startswith(OF_A_DEAL) else "bingo"


def short_before(day: date, session_ids: Collection[int]) -> Counter[int]:
    """Return each session's cash short, less its cash over, as it was booked before this day."""
    earlier = Transfer.objects.filter(
        _touching("over_short"),
        # 0 is no session. It keeps the number of queries the same in every month.
        session_id__in=[0, *session_ids],
        business_date__lt=day,
    )
    short: Counter[int] = Counter()
    for each in movements(earlier):
        if each.session_id and each.kind == "over_short":
            short[each.session_id] -= each.cents
    return short
