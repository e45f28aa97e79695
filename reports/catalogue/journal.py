"""This report turns the ledger into one journal entry a day for a bookkeeper."""

from collections import Counter, defaultdict
from datetime import date

from django.db.models import Sum

from ledger.accounts import KINDS, kind_of
from ledger.models import Transfer
from reports.framework import Cell, ReportRequest, Result, Stat, Table, day, money, report, text
from reports.selectors.accounts import CATEGORY_NAMES
from reports.selectors.links import opening
from reports.selectors.names import pot_names, product_names

# A bookkeeper wants these by product, pot or category, and every other kind as one line.
ITEMIZED = ("sales", "goods", "pot", "seed", *CATEGORY_NAMES)
ORDER = list(KINDS)


def _line_for(account: str) -> str:
    return account if kind_of(account) in ITEMIZED else kind_of(account)


def _debits_by_day(request: ReportRequest) -> dict[date, Counter[str]]:
    """Return each account's debits less its credits, for each business date."""
    days: defaultdict[date, Counter[str]] = defaultdict(Counter)
    transfers = Transfer.objects.filter(business_date__range=request.dates)
    sums = transfers.values_list("business_date", "debit", "credit").annotate(Sum("amount_cents"))
    for on, debit, credit, cents in sums:
        days[on][_line_for(debit)] += cents
        days[on][_line_for(credit)] -= cents
    return days


def _lines(
    request: ReportRequest, debits: Counter[str], names: dict[str, dict[str, str]], **dates: date
) -> list[list[Cell]]:
    lines: list[list[Cell]] = []
    for account in sorted(debits, key=lambda each: (ORDER.index(kind_of(each)), each)):
        if cents := debits[account]:
            kind, _, code = account.partition(":")
            nature, name = KINDS[kind]
            name += f": {names[kind].get(code, code)}" if code else ""
            amount = opening(request, abs(cents), account, **dates)
            sides = [amount, None] if cents > 0 else [None, amount]
            lines.append([account, name, nature.capitalize(), *sides])
    return lines


@report(
    "journal",
    "Bookkeeper's journal",
    "One balanced entry for each business day, to read or to enter by hand.",
    group="Charities",
    place=2,
    icon="book",
)
def journal(request: ReportRequest) -> Result:
    days, pots = _debits_by_day(request), pot_names(request)
    products = product_names(request)
    names = {"sales": products, "goods": products, "pot": pots, "seed": pots, **CATEGORY_NAMES}
    rows: list[list[Cell]] = []
    whole: Counter[str] = Counter()
    for on in sorted(days):
        whole.update(days[on])
        lines = _lines(request, days[on], names, first=on, last=on)
        rows += [[f"BINGO-{on:%Y%m%d}", on, *line] for line in lines]
    columns = [
        text("account", "Account"),
        text("account_name", "Account name"),
        text("type", "Type"),
        money("debit_cents", "Debit"),
        money("credit_cents", "Credit"),
    ]
    entries = Table(
        "journal",
        "Journal",
        [text("entry", "Entry"), day("business_date", "Business date"), *columns],
        rows,
    )
    return Result(
        [entries, Table("by-account", "By account", columns, _lines(request, whole, names))],
        stats=[
            Stat("entries", "Entries", len(set(entries.values("entry"))), "count"),
            Stat("debits_cents", "Debits", entries.total("debit_cents")),
            Stat("credits_cents", "Credits", entries.total("credit_cents")),
        ],
        notes=[
            "Each line is an account's net movement on that day. A day's entry is final once its "
            "sessions are closed and the day is over.",
            "What a month owes its charities and the operator is entered on the day it is signed.",
            "Files for QuickBooks, Sage 50 and Xero are under Money, Bookkeeper's files.",
        ],
    )
