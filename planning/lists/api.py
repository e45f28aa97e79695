"""These routes preview and import a list from a spreadsheet, and give a blank one."""

import csv

from django.http import HttpResponse

from core.sheets.reader import MAX_LIST_BYTES
from core.web import api
from core.web.api import ApiRequest
from core.web.downloads import download
from hall.staff.roles import MANAGER
from planning.api.setup_file import FORM_OVERHEAD_BYTES
from planning.lists import services
from planning.lists.registry import list_kind
from planning.lists.shapes import ImportedList, ListOptions, ListPreview

_UPLOAD_BYTES = MAX_LIST_BYTES + FORM_OVERHEAD_BYTES


def _import(request: ApiRequest, body: ListOptions, kind: str, *, dry_run: bool) -> ListPreview:
    return services.import_list(
        actor=request.actor,
        kind=list_kind(kind),
        content=request.file.read(MAX_LIST_BYTES + 1),
        date_order=body.date_order,
        dry_run=dry_run,
    )


@api.post(
    "lists/<slug:kind>/preview/", MANAGER, upload=True, upload_bytes=_UPLOAD_BYTES, once=False
)
def preview_list(request: ApiRequest, body: ListOptions, kind: str) -> ListPreview:
    """Show what importing a list would do, and change nothing."""
    return _import(request, body, kind, dry_run=True)


@api.post("lists/<slug:kind>/", MANAGER, upload=True, upload_bytes=_UPLOAD_BYTES)
def import_list(request: ApiRequest, body: ListOptions, kind: str) -> ImportedList:
    """Import a list from CSV or a workbook, whole or not at all.

    The kind is `staff`, `door`, `products`, `tickets` or `bank`.
    """
    # This answer is stored for a week, so it leaves out the rows, with their names.
    return ImportedList(**dict(_import(request, body, kind, dry_run=False)))


@api.get("lists/<slug:kind>/example/", MANAGER)
def get_blank_list(request: ApiRequest, kind: str) -> HttpResponse:
    """A CSV file with the list's headings, to fill in."""
    columns = list_kind(kind).layout().columns
    # Without the mark at its start, Excel misreads accents.
    response = download(f"{kind}.csv", "\ufeff", "text/csv; charset=utf-8")
    csv.writer(response).writerow(column.heading for column in columns if column.about)
    return response
