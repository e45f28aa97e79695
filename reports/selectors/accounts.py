"""These selectors pick transfers by account, and put accounts into words."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from datetime import date
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import BigIntegerField, CharField, Model, OuterRef, Q, Subquery, Sum, Value
from django.db.models.functions import Cast, Concat, Substr

from accounting.expenses.categories import CATEGORIES
from core.audit.models import AuditEntry
from core.errors import BadInput
from ledger.accounts import (
    BREAK_OPENS,
    KINDS,
    PRIZE_COSTS,
    RAFFLES,
    US_IN_SAFE,
    Nature,
    kind_of,
    sign_of,
)
from ledger.models import Transfer
from links.joining.models import Link, LinkedHall
from progressives.models import Pot
from reports.framework import ReportRequest
from reports.selectors.books import OTHER, RESULT
from reports.selectors.names import LINK_POT, game_names, pot_names, product_names, staff_names
from sales.accounts.models import PlayerAccount
from sales.cash.models.drawers import Drawer
from sessions.models import Charity
from tickets.breakopens.selectors.types import ticket_plans
from tickets.raffles.selectors.raffles import raffle_plans

OWED = tuple(kind for kind, (nature, _) in KINDS.items() if nature == Nature.LIABILITY)
GROUPS = {
    "net": ("All income and costs", RESULT),
    "prize_costs": ("Prizes, with what went into pots", PRIZE_COSTS),
    "margin": ("Sales, less prizes", ("sales", *PRIZE_COSTS)),
    "other": ("Other gains and losses", OTHER),
    "owed": ("All that the hall owes", OWED),
}
# The rows that each kind's accounts are named after.
NAMED_BY: dict[str, tuple[type[Model], str]] = {
    "drawer": (Drawer, "id"),
    "us_cash": (Drawer, "id"),
    "player": (PlayerAccount, "id"),
    "pot": (Pot, "code"),
    "seed": (Pot, "code"),
    "charities_owed": (Charity, "id"),
    "link_pot": (Link, "code"),
    "link_prizes": (Link, "code"),
}
SINGULAR = {
    "drawer": "Drawer",
    "us_cash": "U.S. cash",
    "pot": "Pot",
    "seed": "Seed",
    "player": "Player account",
    "over_short": "Over or short",
    "link_pot": "Link pot",
}
CATEGORY_NAMES = {
    kind: {each.code: each.name for each in CATEGORIES if each.kind == kind}
    for kind in {each.kind for each in CATEGORIES}
}
WITH_NO_ROW = {"us_cash": [US_IN_SAFE]}
# Whoever gave the command that made a transfer.
ENTERED_BY = Subquery(AuditEntry.objects.filter(number=OuterRef("entry_number")).values("actor_id"))


def ref_number(record: str) -> Cast:
    """Return an expression for the 12 of `prize:12`. Every ref must name this sort of record."""
    return Cast(Substr("ref", len(record) + 2), BigIntegerField())


def members(selection: str) -> tuple[str, ...]:
    """Expand a list of accounts, kinds of account and GROUPS, with commas between them."""
    found: list[str] = []
    for each in selection.split(","):
        if each not in GROUPS and kind_of(each) not in KINDS:
            raise BadInput.at("account", f"Accounts: choose from {', '.join([*GROUPS, *KINDS])}.")
        found += GROUPS[each][1] if each in GROUPS else [each]
    return tuple(found)


def on_side(side: str, names: Iterable[str]) -> Q:
    names = list(names)
    whole_kinds = [Q(**{f"{side}__startswith": f"{name}:"}) for name in names if ":" not in name]
    return reduce(or_, whole_kinds, Q(**{f"{side}__in": names}))


def touching(names: Iterable[str]) -> Q:
    names = list(names)
    return on_side("debit", names) | on_side("credit", names)


def sign_shown(selection: str) -> int:
    """Return the sign that a credit to these accounts is shown with.

    Cash held and prizes given are shown above zero, and so are gains and debts.
    """
    kinds = map(kind_of, members(selection))
    costs = (*PRIZE_COSTS, *BREAK_OPENS[1:], *RAFFLES[1:])
    return -1 if all(KINDS[k][0] == Nature.ASSET or k in costs for k in kinds) else 1


def _spelled_out(names: Collection[str]) -> Iterator[Any]:
    """Yield lists of whole account names, since the index cannot be searched by prefix."""
    kinds = {name for name in names if ":" not in name}
    names = sorted({*kinds, *(name for name in names if kind_of(name) not in kinds)})
    yield [*names, *(each for kind in names for each in WITH_NO_ROW.get(kind, ()))]
    for kind in names:
        if kind in NAMED_BY:
            model, field = NAMED_BY[kind]
            account = Concat(Value(f"{kind}:"), Cast(field, CharField()))
            yield model._default_manager.order_by().values_list(account)
        elif kind == "link":
            account = Concat(Value("link:"), "link__code", Value("_"), Cast("number", CharField()))
            yield LinkedHall.objects.order_by().values_list(account)


def balances_at(day: date, names: Collection[str]) -> Counter[str]:
    """Return the balances at a day's end of accounts that hold money, or of whole kinds.

    It takes one query, which reads only those accounts' index entries.
    """
    first, *rest = (
        Transfer.objects.filter(**{f"{side}__in": these}, business_date__lte=day)
        .values_list(side)
        .annotate(cents=Sum("amount_cents") * sign)
        for these in _spelled_out(names)
        for side, sign in (("debit", 1), ("credit", -1))
    )
    totals: Counter[str] = Counter()
    for account, cents in first.union(*rest, all=True):
        totals[account] += cents * sign_of(account)
    return totals


class AccountNames:
    """This puts accounts into words in a few queries, however many are then named."""

    def __init__(
        self, drawer_accounts: Iterable[str] = (), request: ReportRequest | None = None
    ) -> None:
        ids = [code for name in drawer_accounts if (code := name.partition(":")[2]).isdecimal()]
        holders = Drawer.objects.filter(id__in=[0, *(each for each in ids if len(each) < 10)])
        pots, people = pot_names(request), staff_names(request)
        drawers = {str(key): people[staff] for key, staff in holders.values_list("id", "staff_id")}
        tickets = {plan.code: plan.name for plan in ticket_plans()}
        raffles = {plan.code: plan.name for plan in raffle_plans()}
        games, halls = game_names(request), LinkedHall.objects.select_related("link")
        links = {hall.link.code: hall.link.name for hall in halls}
        self._names = {
            **dict.fromkeys(("sales", "goods"), product_names(request)),
            "prizes": games,
            "link_shares": games | {"link_pot": LINK_POT},
            **dict.fromkeys(("link_pot", "link_prizes"), links),
            "link": {f"{h.link.code}_{h.number}": f"{h.name}, {h.link.name}" for h in halls},
            **dict.fromkeys(("pot", "seed", "pot_funding", "guarantees", "break_open_pots"), pots),
            **dict.fromkeys(("break_open_sales", "break_open_prizes"), tickets),
            **dict.fromkeys(("raffle_sales", "raffle_prizes"), raffles),
            "raffle_pot_funding": pots,
            "over_short": {str(key): name for key, name in people.items()},
            "charities_owed": {
                str(key): name for key, name in Charity.objects.values_list("id", "name")
            },
            **CATEGORY_NAMES,
            "drawer": drawers,
            "us_cash": drawers | {"safe": "The safe"},
        }

    def __call__(self, account: str) -> str:
        if account in GROUPS:
            return GROUPS[account][0]
        kind, _, code = account.partition(":")
        if not code:
            return KINDS[kind][1]
        return f"{SINGULAR.get(kind, KINDS[kind][1])}: {self._names.get(kind, {}).get(code, code)}"
