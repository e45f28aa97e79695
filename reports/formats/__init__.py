"""This package writes a report as a CSV, XLSX, PDF or JSON file."""

from dataclasses import replace
from typing import NamedTuple

from django.utils.module_loading import import_string

from core.errors import NotFound
from reports.framework.requests import ReportRequest
from reports.framework.running import ReportOutput, make


class Format(NamedTuple):
    content_type: str
    most_rows: int
    writer: str

    def write(self, output: ReportOutput) -> bytes:
        # The writers' libraries are large, and only a child process or a command needs them.
        content: bytes = import_string(f"reports.formats.{self.writer}")(output)
        return content


XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMATS = {
    "csv": Format("text/csv; charset=utf-8", 100_000, "spreadsheets.csv_file"),
    "xlsx": Format(XLSX, 50_000, "spreadsheets.xlsx_file"),
    "pdf": Format("application/pdf", 10_000, "pdf.pdf_file"),
    "json": Format("application/json", 100_000, "json_file.json_file"),
}


def get_format(extension: str) -> Format:
    if extension not in FORMATS:
        raise NotFound("not_found", f"A report comes as {', '.join(FORMATS)}.")
    return FORMATS[extension]


def get_document_format(extension: str) -> Format:
    """Return a format for a document that is read whole, such as a pack."""
    if extension not in ("pdf", "xlsx"):
        raise NotFound("not_found", "This document comes as pdf or xlsx.")
    return FORMATS[extension]


def export(name: str, request: ReportRequest, extension: str) -> bytes:
    """Run the report and return its file. Call this inside a consistent read."""
    kind = get_format(extension)
    return kind.write(make(name, replace(request, page=None, most_rows=kind.most_rows)))
