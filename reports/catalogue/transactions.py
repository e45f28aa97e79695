from typing import Any

from django.db.models import BigIntegerField, Case, Count, F, Q, QuerySet, Sum, Value, When

from hall.errors import NotAllowed
from ledger import accounts
from ledger.accounts import KINDS, kind_of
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
    members,
    on_side,
    sign_shown,
    touching,
)
from reports.selectors.books import RESULT, transfers_asked
from reports.selectors.names import PERSON, SESSION, SESSION_TYPE, staff_names
from sales.models import Drawer
from sales.rules.receipts import receipt_code
from sessions.models import BingoSession

TITLE = "Transactions"
IN_DRAWERS = ("drawer", "us_cash")
VOIDS, REFUNDS = Q(kind__contains="void"), Q(kind__contains="refund")
STEPS = {
    "sold": ("All but voids and refunds", ~VOIDS & ~REFUNDS),
    "voided": ("Voids", VOIDS),
    "refunded": ("Refunds", REFUNDS),
    "won": ("Prizes won and paid", touching([accounts.PRIZES_OWED])),
}
EVENTS = {
    "prize": "Prize won",
    "floor_void": "Floor report voided",
    "over_short": "Cash over or short",
    "count": "Cash counted",
    "pot_completed": "Pot played for",
    "pot_unwon": "Pot not won",
}
RECORDS = {
    "refund": ("Refund {}", "/refunds/"),
    "prize": ("Prize slip {}", ""),
    "floor_sale": ("Floor report {}", ""),
    "closing": ("Close {}", ""),
    "pot_move": ("Pot line {}", ""),
}


def _account_in_words(selection: str) -> str:
    members(selection)
    return AccountNames([selection])(selection)


def _kinds() -> dict[str, str]:
    return {key: name for key, (name, _) in GROUPS.items()} | {k: n for k, (_, n) in KINDS.items()}


def _record(ref: str) -> Cell:
    kind, _, number = ref.partition(":")
    if kind == "sale":
        return Link(f"Receipt {receipt_code(int(number))}", f"/receipts/{number}/")
    words, url = RECORDS.get(kind, (f"{kind.replace('_', ' ').capitalize()} {{}}", ""))
    return Link(words.format(number), url) if url else words.format(number)


def _uncounted_drawers(ask: Ask) -> set[str]:
    """The reader's own. What they should hold is not theirs to know until they have counted."""
    if ask.viewer is None:
        return set()
    return {each.account for each in Drawer.objects.filter(staff=ask.viewer, closed_at=None)}


def _amount(selection: str) -> Any:
    if not selection:
        return F("amount_cents")
    credit, debit = (
        Case(
            When(on_side(side, members(selection)), then="amount_cents"),
            default=Value(0),
            output_field=BigIntegerField(),
        )
        for side in ("credit", "debit")
    )
    return (credit - debit) * sign_shown(selection)


def _chosen(ask: Ask, selection: str) -> "QuerySet[Transfer, Any]":
    transfers = transfers_asked(ask).annotate(by=ENTERED_BY, cents=_amount(selection))
    if selection:
        transfers = transfers.filter(touching(members(selection)))
    if ask["step"]:
        transfers = transfers.filter(STEPS[ask["step"]][1])
    return transfers.filter(by=int(ask["person"])) if ask["person"] else transfers


def _rows(found: list[Any], hidden: set[str]) -> list[list[Cell]]:
    sides = {name for each in found for name in (each.debit, each.credit)}
    name_of, people = AccountNames(n for n in sides if kind_of(n) == "drawer"), staff_names()
    names = {n: name_of(kind_of(n) if hidden and kind_of(n) in IN_DRAWERS else n) for n in sides}
    sessions = BingoSession.objects.filter(id__in={0} | {t.session_id or 0 for t in found})
    session_names = dict(sessions.values_list("id", "name"))
    return [
        [
            each.business_date,
            each.at,
            session_names.get(each.session_id),
            EVENTS.get(each.kind, each.kind.replace("_", " ").capitalize()),
            _record(each.ref),
            people.get(each.by),
            names[each.debit],
            names[each.credit],
            each.cents,
        ]
        for each in found
    ]


def _balances(ask: Ask, selection: str, total: int) -> list[Stat]:
    """An account that holds money has a balance, which only all of its transfers explain."""
    narrowed = set(ask.filters) - {"account", "kind"}
    if not selection or narrowed or kind_of(members(selection)[0]) in RESULT:
        return []
    earlier = Transfer.objects.filter(touching(members(selection)), business_date__lt=ask.first)
    before = earlier.aggregate(cents=Sum(_amount(selection), default=0))["cents"]
    return [Stat("Brought forward", int(before)), Stat("Balance at the end", int(before) + total)]


@report(
    "transactions",
    TITLE,
    "The ledger itself: every movement of money, from one account to another.",
    place=90,
    icon="book",
    filters=[
        Filter("kind", "Accounts", _kinds),
        Filter("step", "Only", lambda: {key: each[0] for key, each in STEPS.items()}),
        SESSION_TYPE,
        PERSON,
        Filter("account", "Account", hidden=True, describe=_account_in_words),
        SESSION,
    ],
)
def transactions(ask: Ask) -> Result:
    selection, hidden = ask["kind"] or ask["account"], _uncounted_drawers(ask)
    if hidden and kind_of(selection) in IN_DRAWERS:
        raise NotAllowed("count_first", "Count your own drawer first. Then you can see drawers.")
    transfers = _chosen(ask, selection)
    sums = transfers.aggregate(rows=Count("*"), total=Sum(_amount(selection), default=0))
    fields = ("business_date", "at", "session_id", "kind", "ref", "by", "debit", "credit", "cents")
    in_order = transfers.order_by("business_date", "id").values_list(*fields, named=True)
    found, total = list(in_order[ask.window(TITLE, sums["rows"])]), int(sums["total"])
    labels = ("Session", "What", "Record", "By", "Debit", "Credit")
    columns = [day("Business date"), moment("Time"), *map(text, labels), money("Amount")]
    table = Table(TITLE, columns, _rows(found, hidden), {"Amount": total}, row_count=sums["rows"])
    return Result(
        [table],
        stats=[
            Stat("Total", total, note=_account_in_words(selection) if selection else "All moved"),
            Stat("Transfers", sums["rows"], "count"),
            *_balances(ask, selection, total),
        ],
        notes=[
            "A transfer takes money from its credit account and puts it in its debit account. "
            "With accounts chosen, an amount is below zero where it lowers their total."
        ],
    )
