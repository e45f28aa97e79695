from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Any

from django.db.models import Case, Count, F, Q, QuerySet, Sum, When

from hall.errors import NotAllowed
from hall.models import Staff
from hall.selectors.hall import the_hall
from hall.selectors.past_names import past_staff_names
from hall.words import listed
from ledger.accounts import KINDS, kind_of, sign_of
from ledger.models import Transfer
from reports.framework import (
    Ask,
    Cell,
    Filter,
    Link,
    Result,
    Stat,
    Table,
    day,
    moment,
    money,
    report,
    text,
)
from reports.selectors.accounts import (
    ENTERED_BY,
    GROUPS,
    AccountNames,
    balances_at,
    members,
    on_side,
    sign_shown,
    touching,
)
from reports.selectors.books import RESULT, UNFINISHED_TURBO, transfers_asked
from reports.selectors.devices import FLOWS, electronic_part
from reports.selectors.links import entry_link, receipt_link
from reports.selectors.names import PERSON, SESSION, SESSION_TYPE, WEEKDAY
from sales.models import Drawer
from sessions.models import BingoSession
from sessions.selectors.schedule import business_date_now

TITLE = "Transactions"
FIELDS: tuple[str, ...] = ("business_date", "at", "session_id", "kind", "ref", "entry_number", "by")
FIELDS += ("debit", "credit", "cents")
LABELS = ("Session", "What", "Record", "By", "Debit", "Credit")
COLUMNS = [day("Business date"), moment("Time"), *map(text, LABELS), money("Amount")]
IN_DRAWERS = ("drawer", "us_cash")
VOIDS, REFUNDS = Q(kind__contains="void"), Q(kind__contains="refund")
EVENTS = {
    "sold": ("All but voids and refunds", ~VOIDS & ~REFUNDS),
    "voided": ("Voids", VOIDS),
    "refunded": ("Refunds", REFUNDS),
    "refunded_by_staff": ("Refunds by staff", REFUNDS & ~UNFINISHED_TURBO),
    "unfinished_turbo": ("Unfinished Turbo games", UNFINISHED_TURBO),
    **{flow.event: (name, Q(kind__in=flow.kinds)) for name, flow in FLOWS.items()},
    "account_deposits": ("Deposits to player accounts", Q(kind="top_up")),
    "prizes_paid": ("Prizes paid", Q(kind="prize_paid")),
}
MEDIUMS = {"paper": "Paper", "electronic": "Devices"}
WHAT = {
    "prize": "Prize won",
    "floor_void": "Floor report voided",
    "over_short": "Cash over or short",
    "count": "Cash counted",
    "pot_completed": "Pot played for",
    "pot_unwon": "Pot not won",
    "top_up": "Deposit to an account",
    "cash_out": "Account cashed out",
    "us_cash": "U.S. notes taken or given back",
}
RECORDS = {
    "refund": ("Refund {}", "/refunds/{}/print/"),
    "prize": ("Prize slip {}", ""),
    "floor_sale": ("Floor report {}", ""),
    "closing": ("Close {}", ""),
    "pot_move": ("Pot line {}", ""),
    "account": ("Account line {}", ""),
    "cash": ("Cash move {}", ""),
    "door": ("Door prize {}", ""),
    "us": ("U.S. cash {}", ""),
    "turbo_cards": ("Turbo cards", ""),
    "turbo_game": ("Turbo game", "/reports/replays/turbo/{}/"),
}


def _accounts_in_words(selection: str, ask: Ask | None = None) -> str:
    members(selection)
    names = selection.split(",")
    return listed([*map(AccountNames(names, ask), names)])


def _accounts_then(name: str, ask: Ask) -> dict[str, str]:
    return {ask[name]: _kinds().get(ask[name]) or _accounts_in_words(ask[name], ask)}


def _kinds() -> dict[str, str]:
    return {key: name for key, (name, _) in GROUPS.items()} | {k: n for k, (_, n) in KINDS.items()}


def _record(ref: str, entry: int) -> Link:
    """One with no page of its own opens its audit entry."""
    kind, _, number = ref.partition(":")
    if kind == "sale":
        return receipt_link(int(number))
    words, url = RECORDS.get(kind, (f"{kind.replace('_', ' ').capitalize()} {{}}", ""))
    return Link(words.format(number), url.format(number) or entry_link(entry).url)


def _uncounted_drawers(viewer: Staff | None) -> set[str]:
    """The reader's own. What they should hold is not theirs to know until they have counted."""
    if viewer is None:
        return set()
    return {each.account for each in Drawer.objects.filter(staff=viewer, closed_at=None)}


def _size(ask: Ask) -> Any:
    if not ask["medium"]:
        return F("amount_cents")
    part = electronic_part(ask)
    return part if ask["medium"] == "electronic" else F("amount_cents") - part


def _amount(size: Any, selection: str) -> Any:
    if not selection:
        return size
    credit, debit = (
        Case(When(on_side(side, members(selection)), then=1), default=0)
        for side in ("credit", "debit")
    )
    return size * (credit - debit) * sign_shown(selection)


def _chosen(ask: Ask) -> "QuerySet[Transfer, Any]":
    transfers = transfers_asked(ask).annotate(
        by=ENTERED_BY, cents=_amount(_size(ask), ask["account"])
    )
    for selection in filter(None, (ask["account"], ask["against"])):
        transfers = transfers.filter(touching(members(selection)))
    if ask["event"]:
        transfers = transfers.filter(EVENTS[ask["event"]][1])
    if ask["medium"]:
        transfers = transfers.filter(touching(["sales"])).exclude(cents=0)
    return transfers.filter(by=int(ask["staff_id"])) if ask["staff_id"] else transfers


def _rows(found: list[Any], hidden: set[str], ask: Ask) -> list[list[Cell]]:
    sides = {name for each in found for name in (each.debit, each.credit)}
    name_of = AccountNames([n for n in sides if kind_of(n) in IN_DRAWERS], ask)
    people = past_staff_names()
    names = {n: name_of(kind_of(n) if hidden and kind_of(n) in IN_DRAWERS else n) for n in sides}
    sessions = BingoSession.objects.filter(id__in={0} | {t.session_id or 0 for t in found})
    session_names = dict(sessions.values_list("id", "name"))
    return [
        [
            each.business_date,
            each.at,
            session_names.get(each.session_id),
            WHAT.get(each.kind, each.kind.replace("_", " ").capitalize()),
            _record(each.ref, each.entry_number),
            people.at_entry(each.by, each.entry_number) or None,
            names[each.debit],
            names[each.credit],
            each.cents,
        ]
        for each in found
    ]


def transfers_of_entry(number: int, viewer: Staff) -> Table:
    transfers = Transfer.objects.filter(entry_number=number).order_by("id")
    found = transfers.annotate(by=ENTERED_BY, cents=F("amount_cents"))
    listed_rows = list(found.values_list(*FIELDS, named=True))
    on = listed_rows[0].business_date if listed_rows else business_date_now()
    rows = _rows(listed_rows, _uncounted_drawers(viewer), Ask(on, on, the_hall().zone))
    columns = [*COLUMNS[:-1], money("Amount", summed=False)]
    return Table(TITLE, columns, rows, empty="This entry moved no money.")


def _balances(ask: Ask, total: int) -> list[Stat]:
    """An account that holds money has a balance, which only all of its transfers explain."""
    held = members(ask["account"]) if set(ask.filters) == {"account"} else ()
    if not held or any(kind_of(name) in RESULT for name in held):
        return []
    sign = -sign_shown(ask["account"])
    earlier = balances_at(ask.first - timedelta(days=1), held)
    before = sum(cents * sign_of(name) * sign for name, cents in earlier.items())
    return [Stat("Brought forward", before), Stat("Balance at the end", before + total)]


@report(
    "transactions",
    TITLE,
    "The ledger itself: every movement of money, from one account to another.",
    place=90,
    icon="book",
    filters=[
        Filter(
            "account",
            "Accounts",
            _kinds,
            describe=_accounts_in_words,
            as_then=partial(_accounts_then, "account"),
        ),
        Filter("event", "Only", lambda: {key: each[0] for key, each in EVENTS.items()}),
        SESSION_TYPE,
        PERSON,
        Filter(
            "against",
            "To or from",
            hidden=True,
            describe=_accounts_in_words,
            as_then=partial(_accounts_then, "against"),
        ),
        Filter("medium", "Sold for", lambda: MEDIUMS, hidden=True),
        replace(WEEKDAY, hidden=True),
        SESSION,
    ],
)
def transactions(ask: Ask) -> Result:
    selections = [each for each in (ask["account"], ask["against"]) if each]
    hidden = _uncounted_drawers(ask.viewer)
    if hidden and any(kind_of(name) in IN_DRAWERS for each in selections for name in members(each)):
        raise NotAllowed("count_first", "Count your own drawer first. Then you can see drawers.")
    transfers = _chosen(ask)
    sums = transfers.aggregate(rows=Count("*"), total=Sum("cents", default=0))
    in_order = transfers.order_by("business_date", "id").values_list(*FIELDS, named=True)
    found, total = list(in_order[ask.window(TITLE, sums["rows"])]), int(sums["total"])
    table = Table(
        TITLE, COLUMNS, _rows(found, hidden, ask), {"Amount": total}, row_count=sums["rows"]
    )
    what = _accounts_in_words(ask["account"], ask) if ask["account"] else "All moved"
    return Result(
        [table],
        stats=[
            Stat("Total", total, note=what),
            Stat("Transfers", sums["rows"], "count"),
            *_balances(ask, total),
        ],
        notes=[
            "A transfer takes money from its credit account and puts it in its debit account. "
            "With accounts chosen, an amount is below zero where it lowers their total."
        ],
    )
