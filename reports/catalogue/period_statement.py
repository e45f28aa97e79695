"""This report adds up the months' statements for a quarter, a year or any run of months."""

from accounting.statements.selectors.statements import statements_between
from core.words import listed
from reports.framework import (
    Cell,
    Link,
    ReportRequest,
    Result,
    Stat,
    Table,
    count,
    money,
    report,
    text,
)
from reports.selectors.statements import lines_table, members_table


@report(
    "statement",
    "Statement for a quarter or a year",
    "The months' statements added up, with each charity's share and what it has been paid.",
    group="Charities",
    place=1,
    icon="calendar",
    dates="months",
)
def period_statement(request: ReportRequest) -> Result:
    months = statements_between(*request.dates)
    active = [each for each in months if each.gains_cents or each.signed]
    rows: list[list[Cell]] = [
        [
            Link(f"{each.month:%B %Y}", f"/month-end/?month={each.month}"),
            each.terms,
            "Yes" if each.signed else "No",
            each.sessions,
            each.net_cents,
            each.line("gaming_net"),
            each.line("charities"),
        ]
        for each in active
    ]
    columns = [
        text("month", "Month"),
        text("terms", "Shared by"),
        text("signed", "Signed"),
        count("sessions", "Sessions"),
        money("net_cents", "Net"),
        money("gaming_net_cents", "Gaming net"),
        money("charities_cents", "For the charities"),
    ]
    by_month, members = Table("by-month", "By month", columns, rows), members_table(months)
    unsigned = [f"{each.month:%B %Y}" for each in active if not each.signed]
    return Result(
        [lines_table(active or months), members, by_month],
        stats=[
            Stat("sessions", "Sessions", by_month.total("sessions"), "count"),
            Stat("gaming_net_cents", "Gaming net", by_month.total("gaming_net_cents")),
            Stat("charities_cents", "For the charities", by_month.total("charities_cents")),
            Stat("paid_cents", "Paid to them so far", members.total("paid_cents")),
        ],
        notes=[
            "Each month is shared on its own terms, and a loss in one is not set against another.",
            *([f"Not signed: {listed(unsigned)}."] if unsigned else []),
        ],
        signatures=["Manager", "For the charities"],
    )
