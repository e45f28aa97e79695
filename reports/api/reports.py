"""These routes list the reports, run one, and download one."""

from codecs import BOM_UTF8

from django.http import HttpResponse

from core.subprocesses.parent import in_subprocess
from core.web import api
from core.web.api import ApiRequest
from core.web.downloads import download
from hall.staff.roles import OVERSEERS
from reports.formats import export, get_format
from reports.formats.json_file import answer_of
from reports.framework.registry import all_reports, get_report
from reports.framework.requests import ReportRequest
from reports.framework.running import is_long, make_page, request_for
from reports.shapes.reports import ReportAnswer, ReportFilter, ReportListing, ReportQuery

ROWS_AN_ANSWER = 2_000


@api.get("reports/", *OVERSEERS)
def list_reports(request: ApiRequest) -> list[ReportListing]:
    """Every report, with its filters."""
    return [
        ReportListing(
            name=report.name,
            title=report.title,
            summary=report.summary,
            group=report.group,
            dates=report.dates,
            filters=[
                ReportFilter(name=each.name, label=each.label, choices=each.choices())
                for each in report.filters
            ],
        )
        for report in all_reports()
    ]


@api.get("reports/<slug:name>/", *OVERSEERS)
def run_report(request: ApiRequest, query: ReportQuery, name: str) -> ReportAnswer:
    """One report, over the last 30 days unless dates are given.

    Its own filters are further parameters. Each table gives 2,000 rows a page.
    """
    report = get_report(name)
    report_request = request_for(report, query, request.actor)
    # The subprocess shapes the answer too, because shaping a year's rows here would delay a ball.
    return (
        in_subprocess(_answer, name, report_request)
        if is_long(report, report_request)
        else _answer(name, report_request)
    )


def _answer(name: str, report_request: ReportRequest) -> ReportAnswer:
    return answer_of(make_page(get_report(name), report_request, ROWS_AN_ANSWER))


@api.get("reports/<slug:name>.<slug:extension>", *OVERSEERS)
def download_report(
    request: ApiRequest, query: ReportQuery, name: str, extension: str
) -> HttpResponse:
    """One report as a csv, xlsx, pdf or json file. A CSV holds the first table, or `table`."""
    report, kind = get_report(name), get_format(extension)
    report_request = request_for(report, query, request.actor)
    content = in_subprocess(export, name, report_request, extension)
    dates = dict.fromkeys(map(str, report_request.dates)) if report.dates != "none" else ()
    filename = "_".join(filter(None, [name, report_request.table, *dates]))
    if extension == "csv":
        content = BOM_UTF8 + content  # Excel needs it to read accents.
    return download(f"{filename}.{extension}", content, kind.content_type)
