"""Control sheets and reports both read what pots did in the past here, so that they agree."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import Any

from django.db.models import Max, Q, Sum

from hall.details.selectors.hall import the_hall
from hall.details.selectors.past_names import PastNames, joined
from ledger import accounts
from ledger.models import Transfer
from progressives.models import Pot, PotPlay
from sessions.selectors.schedule import DAY_TURNS_AT

# A change is known by the kind of the other account in the pot's transfer.
ENTERED = "opening"
ADDED = "pot_funding"
GUARANTEE = "guarantees"
WON = "prizes_owed"
FROM_SEED = "seed"
Changes = dict[tuple[Any, ...], Counter[str]]


def pot_changes(codes: Iterable[str], first: date, last: date, *by: str) -> Changes:
    """Sum what each kind of change did to the pots, by these transfer fields and the pot's code."""
    held = [accounts.pot(code) for code in codes]
    transfers = Transfer.objects.filter(
        Q(debit__in=held) | Q(credit__in=held), business_date__range=(first, last)
    )
    sums = transfers.values_list(*by, "debit", "credit").annotate(Sum("amount_cents"))
    changes: Changes = defaultdict(Counter)
    for *key, debit, credit, cents in sums:
        into = accounts.kind_of(credit) == "pot"
        pot, other = (credit, debit) if into else (debit, credit)
        changes[*key, pot.partition(":")[2]][accounts.kind_of(other)] += cents if into else -cents
    return changes


def pot_names_between(first: date, last: date) -> dict[str, str]:
    """Name each pot as these dates' sessions did, or else as it was when they ended."""
    past = PastNames(
        {pot.code: pot.name for pot in Pot.objects.all()},
        {"pot.saved": lambda facts: (facts["pot"]["code"], facts["pot"]["name"])},
        within=["pot.defined"],
    )
    plays = PotPlay.objects.filter(session__business_date__range=(first, last))
    names = plays.values_list("pot__code", "frozen_settings__name").annotate(latest=Max("id"))
    played = defaultdict(list)
    for code, name, _ in names.order_by("latest"):
        played[code].append(str(name))
    end = datetime.combine(last + timedelta(days=1), DAY_TURNS_AT, the_hall().zone)
    return {code: joined(played[code] or [past.before(code, end)]) for code in past.today}
