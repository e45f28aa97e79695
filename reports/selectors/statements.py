"""These tables and notes are shared by the reports that show a month's statement."""

from collections import Counter
from collections.abc import Sequence

from accounting.expenses.selectors.debts import debts_of
from accounting.month_end.selectors import signatures_of
from accounting.statements.rules.ways import LINE_NAMES
from accounting.statements.shapes import MonthStatement, StatementShare
from core.money import dollars
from core.words import long_date
from hall.details.selectors.past_names import joined
from ledger.accounts import charity_owed
from reports.framework import Cell, ReportRequest, Table, count, money, text


def signing(request: ReportRequest, statement: MonthStatement) -> tuple[str, list[str]]:
    """Return a sentence on whether the month is signed, and the lines to sign on."""
    signed = signatures_of(statement.month)
    if signed is None:
        return "This month is not signed.", ["Manager", "For the charities"]
    when = long_date(signed.at.astimezone(request.zone))
    words = f"Signed on {when} by {signed.manager} and {signed.chairperson}. {signed.remark}"
    return words.strip(), [f"Manager: {signed.manager}", f"Chairperson: {signed.chairperson}"]


def cautions(statement: MonthStatement) -> list[str]:
    loss = -(statement.line("loss") or min(statement.line("proceeds"), 0))
    found = {
        "No percentage is set for this month. Set one under Charities.": not statement.terms_set,
        f"The month lost {dollars(loss)}. The hall bears the loss, and it is "
        "not carried forward.": loss > 0,
        "No session was worked, so what the month made stays with the hall.": (
            max(statement.line("unshared"), statement.line("proceeds")) > 0
            and not statement.sessions
        ),
        "The share of a session with no charity is held until it is given one.": any(
            each.worked and not each.charity_id for each in statement.events
        ),
    }
    return [words for words, applies in found.items() if applies]


def _working(workings: Sequence[str], months: int) -> str:
    if months == 1:
        return workings[0]
    return f"{workings[0]}, month by month" if len(set(workings)) == 1 else "The sum of its months"


def lines_table(statements: Sequence[MonthStatement]) -> Table:
    """Add up each line over these months. A working is shown if it is the same in each."""
    sums: Counter[str] = Counter()
    workings: dict[str, list[str]] = {}
    for statement in statements:
        for line in statement.lines:
            sums[line.code] += line.amount_cents
            workings.setdefault(line.code, []).append(line.working)
    rows: list[list[Cell]] = [
        [name, _working(workings[code], len(statements)), sums[code]]
        for code, name in LINE_NAMES.items()
        if code in sums
    ]
    columns = [
        text("line", "Line"),
        text("working", "Working"),
        money("amount_cents", "Amount", summed=False),
    ]
    return Table("lines", "The statement", columns, rows, has_bottom_line=True)


def members_table(statements: Sequence[MonthStatement]) -> Table:
    """Add up each charity's share over these months, with what it has been paid of them."""
    paid: Counter[str] = Counter()
    for debt in debts_of(*statements):
        paid[debt.account] += debt.paid_cents
    shares: dict[int | None, list[StatementShare]] = {}
    for statement in statements:
        for share in statement.shares:
            shares.setdefault(share.charity_id, []).append(share)
    rows: list[list[Cell]] = [
        [
            joined(each.name for each in theirs),
            theirs[-1].licence_number,
            sum(each.sessions for each in theirs),
            sum(each.share_cents for each in theirs),
            -sum(each.shortages_cents for each in theirs),
            sum(each.payable_cents for each in theirs),
            paid[charity_owed(charity_id)] if charity_id else 0,
        ]
        for charity_id, theirs in shares.items()
    ]
    columns = [
        text("charity", "Charity"),
        text("licence", "Licence"),
        count("sessions", "Sessions"),
        money("share_cents", "Share"),
        money("shortages_cents", "Shortages"),
        money("payable_cents", "Payable"),
        money("paid_cents", "Paid so far"),
    ]
    return Table("shares", "Shares", columns, rows, empty="No session was worked.")
