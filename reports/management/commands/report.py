"""`bingohall report` writes a report to a file or to standard output."""

from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from core.database.reading import consistent_read
from core.management import files
from core.management.base import HallCommand
from core.subprocesses.child import give_way
from core.web.api import read_query
from reports.formats import FORMATS, export
from reports.framework.registry import all_reports, get_report
from reports.framework.running import USUAL_DAYS, request_for
from reports.shapes.reports import ReportQuery


class Command(HallCommand):
    help = "Write a report as CSV, XLSX, PDF or JSON. With no name, list the reports."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("name", nargs="?", metavar="NAME", help="such as sales")
        add("--from", metavar="DATE", help=f"first business date (default: the last {USUAL_DAYS})")
        add("--to", metavar="DATE", help="last business date, as 2027-03-31 (default: today)")
        add("--format", choices=list(FORMATS), help="default: that of --output's name, or csv")
        add("--output", "-o", type=Path, metavar="FILE", help="default: standard output")
        add("--table", help="the table that a CSV holds (default: the first)")
        add("--filter", action="append", default=[], metavar="NAME=VALUE", help="may be repeated")

    def run_from_argv(self, argv: list[str]) -> None:
        give_way()  # A report that is typed at the server must not delay a ball.
        super().run_from_argv(argv)

    def handle(self, *_args: Any, name: str | None, output: Path | None, **options: Any) -> None:
        if name is None:
            return self._list()
        report = get_report(name)
        named = output.suffix[1:].lower() if output else ""
        extension = options["format"] or (named if named in FORMATS else "csv")
        if extension in ("xlsx", "pdf") and not output and self.stdout.isatty():
            raise CommandError(f"Name a file for it: --output {name}.{extension}")
        if not all("=" in each for each in options["filter"]):
            raise CommandError("Write a filter as NAME=VALUE, such as session_type=evening.")
        asked = dict(each.split("=", 1) for each in options["filter"])
        asked |= {key: options[key] for key in ("from", "to", "table") if options[key]}
        request = request_for(report, read_query(ReportQuery, asked))
        with consistent_read():
            content = export(name, request, extension)
        self._write(content, output)

    def _write(self, content: bytes, output: Path | None) -> None:
        if output:
            files.write(output, content)
        elif hasattr(self.stdout, "buffer"):  # A stream in memory has none, and takes only text.
            self.stdout.buffer.write(content)
        else:
            self.stdout.write(content.decode(), ending="")

    def _list(self) -> None:
        reports = all_reports()
        width = max(len(report.name) for report in reports)
        for report in reports:
            filters = ", ".join(each.name for each in report.filters)
            more = f" Filters: {filters}." if filters else ""
            self.stdout.write(f"{report.name:{width}}  {report.summary}{more}")
