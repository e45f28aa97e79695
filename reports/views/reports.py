"""These pages list the reports and show one."""

from datetime import date, timedelta
from itertools import groupby
from math import ceil
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.errors import Refusal
from core.web.api import read_query
from hall.details.selectors.hall import the_hall
from hall.staff.roles import OVERSEERS
from hall.web.pages import page, signed_in
from reports.formats.charts import pictures
from reports.framework import Filter
from reports.framework.registry import Report, all_reports, get_report
from reports.framework.running import ReportOutput, make_page, request_for
from reports.shapes.reports import ReportQuery
from sessions.models import BingoSession
from sessions.selectors.charities import month_of, quarter_of
from sessions.selectors.schedule import business_date_now

ROWS_A_PAGE = 100
# These few lead the list, and are left out of the groups under them.
LEADING = {
    "Each night": ("tonight", "session-packs", "takings", "ontario-events"),
    "Each month": ("charities", "ontario-monthly", "owed", "journal"),
}


@page("reports/", *OVERSEERS, menu=("Reports", "All reports", 1))
def report_index(request: HttpRequest) -> HttpResponse:
    province = the_hall().jurisdiction
    rest = {report.name: report for report in all_reports() if report.listed_in(province)}
    leading = [
        (heading, [rest.pop(name) for name in names if name in rest])
        for heading, names in LEADING.items()
    ]
    groups = [(name, list(each)) for name, each in groupby(rest.values(), lambda r: r.group)]
    return render(request, "reports/index.html", {"leading": leading, "groups": groups})


def _presets(report: Report, today: date) -> list[tuple[str, date, date]]:
    """Return the label, first date and last date of each quick choice of dates."""
    yesterday, month = today - timedelta(days=1), today.replace(day=1)
    month_end, year = month - timedelta(days=1), month.replace(month=1)
    if report.dates == "day":
        days = {"Today": today, "Yesterday": yesterday, "End of last month": month_end}
        return [(label, day, day) for label, day in days.items()]
    months = [("This month", *month_of(today)), ("Last month", *month_of(month_end))]
    if report.dates == "month":
        return months
    last_year = ("Last year", year.replace(year=year.year - 1), year - timedelta(days=1))
    if report.dates == "months":
        quarter = quarter_of(today)
        return [
            ("This quarter", *quarter),
            ("Last quarter", *quarter_of(quarter[0] - timedelta(days=1))),
            ("This year", year, year.replace(month=12, day=31)),
            last_year,
        ]
    return [
        ("Today", today, today),
        ("Yesterday", yesterday, yesterday),
        ("7 days", today - timedelta(days=6), today),
        ("30 days", today - timedelta(days=29), today),
        ("This month", month, today),
        months[1],
        ("This year", year, today),
        last_year,
    ]


def _months(today: date) -> dict[str, str]:
    """Name each month by its last day, back to the hall's first session."""
    first = BingoSession.objects.values_list("business_date", flat=True).first() or today
    months, last = {}, month_of(today)[1]
    while last >= min(first, today):
        months[str(last)] = f"{last:%B %Y}"
        last = last.replace(day=1) - timedelta(days=1)
    return months


def _choices(each: Filter, value: str, words: str | None) -> dict[str, str]:
    """Return a filter's choices, with any other value that came by a link."""
    return each.choices() | ({value: words.partition(": ")[2]} if words and each.options else {})


def _results(output: ReportOutput) -> dict[str, Any]:
    tables = [
        (table, output.request.page_of(table.name), ceil((table.row_count or 0) / ROWS_A_PAGE))
        for table in output.result.tables_shown
    ]
    return {
        "output": output,
        "first": output.request.first,
        "last": output.request.last,
        "pictures": pictures(output.result.charts),
        "tables": tables,
    }


@page("reports/<slug:name>/", *OVERSEERS)
def report_page(request: HttpRequest, name: str) -> HttpResponse:
    """Show a report. A refusal appears under the form, which keeps what was typed."""
    report, asked, status = get_report(name), request.GET.dict(), 200
    context: dict[str, Any] = {
        "report": report,
        "presets": _presets(report, business_date_now()),
        "first": asked.get("from"),
        "last": asked.get("to"),
    }
    words: dict[str, str] = {}
    try:
        report_request = request_for(report, read_query(ReportQuery, asked), signed_in(request))
        output = make_page(report, report_request, ROWS_A_PAGE)
        context, words = context | _results(output), output.filters
    except Refusal as refusal:
        context["problem"], status = refusal.message, refusal.status
    context["filters"] = [
        (each, value, _choices(each, value, words.get(each.name)), words.get(each.name))
        for each in report.filters
        if each.name in words or not each.hidden
        for value in [asked.get(each.name, "")]
    ]
    if report.dates == "month":
        context["months"] = _months(business_date_now())
    return render(request, "reports/report.html", context, status=status)
