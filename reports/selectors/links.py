"""These helpers link a figure to the page that shows what is behind it."""

from datetime import timedelta
from typing import Any

from reports.framework import Cell, Link, ReportRequest
from reports.framework.results import value_of
from reports.selectors.books import OF_SESSIONS
from sales.till.rules.receipts import receipt_code

LEADING_UP = timedelta(days=29)


def drill(request: ReportRequest, value: int, report: str, /, **filters: Any) -> Link:
    """Link to another report, for the same sessions unless `filters` narrows them."""
    return request.link(value, report, **{**request.only(*OF_SESSIONS), **filters})


def opening(request: ReportRequest, cents: int, *accounts: str, **filters: Any) -> Link:
    """Link an amount to the transfers that make it up.

    Each of `accounts` is one account, a kind of account, or a group such as "prize_costs".
    """
    return drill(request, cents, "transactions", account=",".join(accounts), **filters)


def brought_forward(request: ReportRequest, cents: int, account: str) -> Link:
    """Link the balance on the eve of the first date to the month that led up to it."""
    eve = request.first - timedelta(days=1)
    return opening(request, cents, account, first=eve - LEADING_UP, last=eve)


def negated(cell: Cell) -> Cell:
    """Flip a cell's sign and keep its link, for a column that shows it the other way round."""
    cents = -value_of(cell)
    return Link(cents, cell.url) if isinstance(cell, Link) else cents


def receipt_link(number: int) -> Link:
    return Link(f"Receipt {receipt_code(number)}", f"/receipts/{number}/")


def entry_link(number: int) -> Link:
    return Link(number, f"/reports/audit-trail/{number}/")


def session_link(session_id: int, name: str) -> Link:
    return Link(name, f"/tonight/{session_id}/summary/")
