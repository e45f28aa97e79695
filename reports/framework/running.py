"""This module runs a report: in this process if it is quick, and in a subprocess if not."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from core import clock
from core.database.reading import consistent_read
from core.errors import BadInput
from core.subprocesses.parent import in_subprocess
from core.words import long_date
from hall.details.selectors.hall import audit_head, the_hall
from hall.staff.models import Staff
from reports.framework.registry import Report, get_report
from reports.framework.requests import ReportRequest
from reports.framework.results import Result, Table
from reports.selectors.names import hall_name
from reports.shapes.reports import ReportQuery
from sessions.selectors.charities import month_of, quarter_of
from sessions.selectors.schedule import business_date_now

USUAL_DAYS = 30
QUICK_DAYS = 7
MOST_DAYS = 731


@dataclass(frozen=True)
class ReportOutput:
    """This is a report's result, with the headings that every format prints above it."""

    name: str
    title: str
    request: ReportRequest
    result: Result
    hall: str
    practice: bool
    period: str
    filters: dict[str, str]
    at: datetime
    audit_entry: int

    @property
    def scope(self) -> str:
        return " · ".join(filter(None, [self.period, *self.filters.values()]))


def _period(report: Report, request: ReportRequest) -> str:
    if report.dates == "none":
        return ""
    if report.dates == "month":
        return f"{request.first:%B %Y}"
    if report.dates == "months":
        return " to ".join(dict.fromkeys(f"{day:%B %Y}" for day in request.dates))
    if request.first == request.last:
        return f"{'At the end of ' if report.dates == 'day' else ''}{long_date(request.last)}"
    return f"{long_date(request.first)} to {long_date(request.last)}"


def _month(query: ReportQuery, today: date) -> tuple[date, date]:
    first, last = month_of(query.last or query.first or today)
    if not first <= (query.first or first) <= last:
        raise BadInput.at("from", "This report is for one month. Give dates within it.")
    return first, last


def _dates(report: Report, query: ReportQuery) -> tuple[date, date]:
    today = business_date_now()
    if report.dates == "month":
        return _month(query, today)
    if report.dates not in ("range", "months"):
        return query.last or today, query.last or today
    last = query.last or max(today, query.first or today)
    first = query.first or last - timedelta(days=USUAL_DAYS - 1)
    if report.dates == "months":
        first, last = (query.first or quarter_of(last)[0]).replace(day=1), month_of(last)[1]
    if first > last:
        raise BadInput.at("from", "The first date is after the last. Swap them.")
    if (last - first).days >= MOST_DAYS:
        raise BadInput.at("from", f"A report covers at most {MOST_DAYS} days. Choose fewer.")
    return first, last


def request_for(report: Report, query: ReportQuery, viewer: Staff | None = None) -> ReportRequest:
    """Turn a query into a request. Bad dates and filters are refused before any waiting."""
    filters = {key: str(text).strip() for key, text in (query.model_extra or {}).items()}
    known = {each.name: each for each in report.filters}
    for name, value in filters.items():
        if name not in known:
            offered = f"Its filters are: {', '.join(known)}." if known else "It has none."
            raise BadInput.at(name[:60], f"This report has no such filter. {offered}")
        if value:
            known[name].in_words(value)
    return ReportRequest(
        *_dates(report, query),
        zone=the_hall().zone,
        filters={name: value for name, value in filters.items() if value},
        viewer=viewer,
        page=query.page,
        table=query.table,
    )


def _cut(table: Table, request: ReportRequest) -> Table:
    if table.row_count is not None:
        return table
    rows = table.rows[request.window(table.name, table.title, len(table.rows))]
    return replace(table, rows=rows, row_count=len(table.rows))


def make(name: str, request: ReportRequest) -> ReportOutput:
    """Run a report. Call this inside a consistent read, so that its figures agree."""
    report, hall = get_report(name), the_hall()
    result = report.build(request)
    names = [table.name for table in result.tables]
    if request.table and request.table not in names:
        raise BadInput.at("table", f"There is no such table. Choose from: {', '.join(names)}.")
    return ReportOutput(
        name=name,
        title=report.title,
        # The output may be sent back from a subprocess, and has no more need of the staff row.
        request=replace(request, viewer=None),
        result=replace(result, tables=[_cut(table, request) for table in result.tables]),
        hall=hall.name if report.dates == "none" else hall_name(request),
        practice=hall.practice,
        period=_period(report, request),
        filters={
            each.name: f"{each.label}: {each.chosen(request)}"
            for each in report.filters
            if request[each.name]
        },
        at=clock.now(),
        audit_entry=audit_head().number,
    )


def is_long(report: Report, request: ReportRequest) -> bool:
    return report.heavy or (request.last - request.first).days >= QUICK_DAYS


def make_page(report: Report, request: ReportRequest, rows: int) -> ReportOutput:
    """Run a report for one page of `rows` rows.

    A long one runs in a subprocess, because in a thread it would hold up the balls.
    """
    request = replace(request, page=request.page or 1, most_rows=rows)
    if is_long(report, request):
        return in_subprocess(make, report.name, request)
    with consistent_read():
        return make(report.name, request)


def result_of(name: str, first: date, last: date, **filters: str) -> Result:
    """Run a report in this process with every row, for code that checks its figures."""
    return get_report(name).build(
        ReportRequest(first, last, the_hall().zone, filters, most_rows=10**9)
    )
