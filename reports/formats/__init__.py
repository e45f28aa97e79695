"""This package writes a report as a CSV, XLSX, PDF or JSON file."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from core.errors import NotFound
from reports.formats.json_file import json_file
from reports.formats.pdf import pdf_file
from reports.formats.spreadsheets import csv_file, xlsx_file
from reports.framework.requests import ReportRequest
from reports.framework.running import ReportOutput, make


class Format(NamedTuple):
    content_type: str
    most_rows: int
    write: Callable[[ReportOutput], bytes]


XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMATS = {
    "csv": Format("text/csv; charset=utf-8", 100_000, csv_file),
    "xlsx": Format(XLSX, 50_000, xlsx_file),
    "pdf": Format("application/pdf", 10_000, pdf_file),
    "json": Format("application/json", 100_000, json_file),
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
