"""This report lists the ledger's transfers. Other reports' figures link to it."""

from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Any

from django.db.models import Case, Count, F, Q, QuerySet, Sum, When

from core.errors import NotAllowed
from core.words import listed
from hall.details.selectors.hall import the_hall
from hall.details.selectors.past_names import past_staff_names
from hall.staff.models import Staff
from ledger.accounts import KINDS, kind_of, sign_of
from ledger.models import Transfer
from reports.framework import (
    Cell,
    Filter,
    Link,
    ReportRequest,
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
from sales.cash.models.drawers import Drawer
from sessions.models import BingoSession
from sessions.selectors.schedule import business_date_now

TABLE, TITLE = "transactions", "Transactions"
FIELDS: tuple[str, ...] = ("business_date", "at", "session_id", "kind", "ref", "entry_number", "by")
FIELDS += ("debit", "credit", "cents")
COLUMNS = [
    day("business_date", "Business date"),
    moment("at", "Time"),
    text("session", "Session"),
    text("what", "What"),
    text("record", "Record"),
    text("by", "By"),
    text("debit", "Debit"),
    text("credit", "Credit"),
    money("amount_cents", "Amount"),
]
IN_DRAWERS = ("drawer", "us_cash")
VOIDS, REFUNDS = Q(kind__contains="void"), Q(kind__contains="refund")
EVENTS = {
    "sold": ("All but voids and refunds", ~VOIDS & ~REFUNDS),
    "voided": ("Voids", VOIDS),
    "refunded": ("Refunds", REFUNDS),
    "refunded_by_staff": ("Refunds by staff", REFUNDS & ~UNFINISHED_TURBO),
    "unfinished_turbo": ("Unfinished Turbo games", UNFINISHED_TURBO),
    **{flow.event: (flow.label, Q(kind__in=flow.kinds)) for flow in FLOWS.values()},
    "account_deposits": ("Deposits to player accounts", Q(kind="top_up")),
    "prizes_paid": ("Prizes paid", Q(kind="prize_paid")),
}
MEDIUMS = {"paper": "Paper", "electronic": "Devices"}
WHAT = {
    "prize": "Prize won",
    "deal_sales": "Break-open sales",
    "deal_winners": "Break-open winners paid",
    "deal_prize": "Break-open prize won",
    "deal_pot_adjusted": "Pot's adjustment, borne by break-opens",
    "deal_pot": "Pot's cost, borne by break-opens",
    "pot_deal_step": "Step from a deal",
    "pot_deal_won": "Pot won on a deal",
    "raffle_sale": "Raffle tickets sold",
    "raffle_void": "Raffle tickets voided or refunded",
    "raffle_prize": "Raffle prize won",
    "raffle_pot_adjusted": "Pot's adjustment, borne by its raffle",
    "raffle_pot": "Pot's cost, borne by its raffle",
    "pot_ace_share": "Share of a raffle's sales",
    "pot_ace_won": "Pot won by the ace",
    "linked_game": "This hall's line of a linked game",
    "hosted_game": "The link's side of a linked game",
    "link_prize": "Link's prize won",
    "floor_void": "Floor report voided",
    "over_short": "Cash over or short",
    "count": "Cash counted",
    "pot_completed": "Pot played for",
    "pot_unwon": "Pot not won",
    "income": "Other income",
    "top_up": "Deposit to an account",
    "cash_out": "Account cashed out",
    "us_cash": "U.S. notes taken or given back",
}
RECORDS = {
    "refund": ("Refund {}", "/refunds/{}/print/"),
    "prize": ("Prize slip {}", ""),
    "floor_sale": ("Floor report {}", ""),
    "deal": ("Break-open deal {}", "/break-opens/{}/"),
    "raffle_sale": ("Raffle tickets from {}", "/raffle-tickets/{}/"),
    "raffle": ("Raffle draw {}", ""),
    "closing": ("Close {}", ""),
    "pot_move": ("Pot line {}", ""),
    "account": ("Account line {}", ""),
    "cash": ("Cash move {}", ""),
    "voucher": ("Voucher {}", "/vouchers/{}/print/"),
    "month": ("Month end {}", "/month-end/?month={}-01"),
    "door": ("Door prize {}", ""),
    "us": ("U.S. cash {}", ""),
    "turbo_cards": ("Turbo cards", ""),
    "turbo_game": ("Turbo game", "/reports/replays/turbo/{}/"),
}


def _accounts_in_words(selection: str, request: ReportRequest | None = None) -> str:
    members(selection)
    names = selection.split(",")
    return listed([*map(AccountNames(names, request), names)])


def _accounts_then(name: str, request: ReportRequest) -> dict[str, str]:
    return {
        request[name]: _kinds().get(request[name]) or _accounts_in_words(request[name], request)
    }


def _kinds() -> dict[str, str]:
    return {key: name for key, (name, _) in GROUPS.items()} | {k: n for k, (_, n) in KINDS.items()}


def _record(ref: str, entry: int) -> Link:
    """Link to the record behind a transfer, or to its audit entry if it has no page."""
    kind, _, number = ref.partition(":")
    if kind == "sale":
        return receipt_link(int(number))
    words, url = RECORDS.get(kind, (f"{kind.replace('_', ' ').capitalize()} {{}}", ""))
    return Link(words.format(number), url.format(number) or entry_link(entry).url)


def _uncounted_drawers(viewer: Staff | None) -> set[str]:
    """Return the viewer's own open drawers, whose totals they may not see before the count."""
    if viewer is None:
        return set()
    return {each.account for each in Drawer.objects.filter(staff=viewer, closed_at=None)}


def _size(request: ReportRequest) -> Any:
    """Return an expression for the part of each transfer that the `medium` filter asks for."""
    if not request["medium"]:
        return F("amount_cents")
    part = electronic_part(request)
    return part if request["medium"] == "electronic" else F("amount_cents") - part


def _amount(size: Any, selection: str) -> Any:
    """Sign each amount by what it did to the chosen accounts."""
    if not selection:
        return size
    credit, debit = (
        Case(When(on_side(side, members(selection)), then=1), default=0)
        for side in ("credit", "debit")
    )
    return size * (credit - debit) * sign_shown(selection)


def _chosen(request: ReportRequest) -> "QuerySet[Transfer, Any]":
    transfers = transfers_asked(request).annotate(
        by=ENTERED_BY, cents=_amount(_size(request), request["account"])
    )
    for selection in filter(None, (request["account"], request["against"])):
        transfers = transfers.filter(touching(members(selection)))
    if request["event"]:
        transfers = transfers.filter(EVENTS[request["event"]][1])
    if request["medium"]:
        transfers = transfers.filter(touching(["sales"])).exclude(cents=0)
    return transfers.filter(by=int(request["staff_id"])) if request["staff_id"] else transfers


def _rows(found: list[Any], hidden: set[str], request: ReportRequest) -> list[list[Cell]]:
    sides = {name for each in found for name in (each.debit, each.credit)}
    name_of = AccountNames([n for n in sides if kind_of(n) in IN_DRAWERS], request)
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
    """Return the table of the money that one audit entry moved."""
    transfers = Transfer.objects.filter(entry_number=number).order_by("id")
    found = transfers.annotate(by=ENTERED_BY, cents=F("amount_cents"))
    listed_rows = list(found.values_list(*FIELDS, named=True))
    on = listed_rows[0].business_date if listed_rows else business_date_now()
    rows = _rows(listed_rows, _uncounted_drawers(viewer), ReportRequest(on, on, the_hall().zone))
    columns = [*COLUMNS[:-1], money("amount_cents", "Amount", summed=False)]
    return Table(TABLE, TITLE, columns, rows, empty="This entry moved no money.")


def _balances(request: ReportRequest, total: int) -> list[Stat]:
    """Return the opening and closing balances of accounts that hold money.

    With any other filter there are none, since only all of the transfers explain a balance.
    """
    held = members(request["account"]) if set(request.filters) == {"account"} else ()
    if not held or any(kind_of(name) in RESULT for name in held):
        return []
    sign = -sign_shown(request["account"])
    earlier = balances_at(request.first - timedelta(days=1), held)
    before = sum(cents * sign_of(name) * sign for name, cents in earlier.items())
    return [
        Stat("brought_forward_cents", "Brought forward", before),
        Stat("balance_at_the_end_cents", "Balance at the end", before + total),
    ]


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
def transactions(request: ReportRequest) -> Result:
    selections = [each for each in (request["account"], request["against"]) if each]
    hidden = _uncounted_drawers(request.viewer)
    if hidden and any(kind_of(name) in IN_DRAWERS for each in selections for name in members(each)):
        raise NotAllowed("count_first", "Count your own drawer first. Then you can see drawers.")
    transfers = _chosen(request)
    sums = transfers.aggregate(rows=Count("*"), total=Sum("cents", default=0))
    in_order = transfers.order_by("business_date", "id").values_list(*FIELDS, named=True)
    found, total = list(in_order[request.window(TABLE, TITLE, sums["rows"])]), int(sums["total"])
    table = Table(
        TABLE,
        TITLE,
        COLUMNS,
        _rows(found, hidden, request),
        {"amount_cents": total},
        row_count=sums["rows"],
    )
    what = _accounts_in_words(request["account"], request) if request["account"] else "All moved"
    return Result(
        [table],
        stats=[
            Stat("total_cents", "Total", total, note=what),
            Stat("transfers", "Transfers", sums["rows"], "count"),
            *_balances(request, total),
        ],
        notes=[
            "A transfer takes money from its credit account and puts it in its debit account. "
            "With accounts chosen, an amount is below zero where it lowers their total."
        ],
    )
