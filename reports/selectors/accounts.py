"""Picking transfers by account, and putting accounts into words."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from functools import reduce
from operator import or_

from django.db.models import OuterRef, Q, Subquery

from hall.errors import BadInput
from hall.models import AuditEntry
from ledger.accounts import KINDS, PRIZE_COSTS, Nature, kind_of
from ledger.models import Transfer
from ledger.selectors import balances_in
from reports.selectors.books import OTHER, RESULT
from reports.selectors.names import game_names, pot_names, product_names, staff_names
from sales.models import Drawer

OWED = tuple(kind for kind, (nature, _) in KINDS.items() if nature == Nature.LIABILITY)
GROUPS = {
    "net": ("All income and costs", RESULT),
    "prize_costs": ("Prizes, with what went into pots", PRIZE_COSTS),
    "other": ("Other gains and losses", OTHER),
    "owed": ("All that the hall owes", OWED),
}
# Whoever gave the command that made a transfer.
ENTERED_BY = Subquery(AuditEntry.objects.filter(number=OuterRef("entry_number")).values("actor_id"))


def members(selection: str) -> tuple[str, ...]:
    """A selection is one account, a kind of account, or one of GROUPS."""
    if selection not in GROUPS and kind_of(selection) not in KINDS:
        raise BadInput.at("account", f"Account: choose from {', '.join([*GROUPS, *KINDS])}.")
    return GROUPS[selection][1] if selection in GROUPS else (selection,)


def on_side(side: str, names: Iterable[str]) -> Q:
    names = list(names)
    whole_kinds = [Q(**{f"{side}__startswith": f"{name}:"}) for name in names if ":" not in name]
    return reduce(or_, whole_kinds, Q(**{f"{side}__in": names}))


def touching(names: Iterable[str]) -> Q:
    names = list(names)
    return on_side("debit", names) | on_side("credit", names)


def sign_shown(selection: str) -> int:
    """Of a credit. Cash held and prizes given are shown above zero, and so are gains and debts."""
    kind = kind_of(members(selection)[0])
    debits_count = KINDS[kind][0] == Nature.ASSET or (kind in PRIZE_COSTS and selection != "net")
    return -1 if debits_count else 1


def balances_at(day: date, names: Iterable[str]) -> Counter[str]:
    """The other sides of their transfers are in it too, but not whole."""
    return balances_in(Transfer.objects.filter(touching(names), business_date__lte=day))


class AccountNames:
    """A few queries, however many accounts are then named."""

    def __init__(self, drawer_accounts: Iterable[str] = ()) -> None:
        ids = [code for name in drawer_accounts if (code := name.partition(":")[2]).isdecimal()]
        holders = Drawer.objects.filter(id__in=[0, *(each for each in ids if len(each) < 10)])
        pots = pot_names()
        self._names = {
            "sales": product_names(),
            "prizes": game_names(),
            **dict.fromkeys(("pot", "seed", "pot_funding", "guarantees"), pots),
            "over_short": {str(key): name for key, name in staff_names().items()},
            "drawer": {str(key): name for key, name in holders.values_list("id", "staff__name")},
        }

    def __call__(self, account: str) -> str:
        if account in GROUPS:
            return GROUPS[account][0]
        kind, _, code = account.partition(":")
        if not code:
            return KINDS[kind][1]
        word = {"drawer": "Drawer", "pot": "Pot", "seed": "Seed", "over_short": "Over or short"}
        return f"{word.get(kind, KINDS[kind][1])}: {self._names.get(kind, {}).get(code, code)}"
