"""These routes keep the hall's own accounts, and send the bookkeeper's files."""

import io
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.http import HttpResponse

from accounting.exports import services
from accounting.exports.export import BookFile, Export
from accounting.exports.selectors import bookkeeping, export_of, listing_of
from accounting.exports.shapes import BookFileQuery, BookFiles, BookFilesQuery, Bookkeeping
from accounting.month_end.selectors import month_in_hand
from core.database.reading import consistent_read
from core.errors import NotFound
from core.web import api
from core.web.api import ApiRequest
from core.web.downloads import download
from hall.staff.roles import MANAGER, OVERSEERS


@api.get("bookkeeper/accounts/", *OVERSEERS)
def get_bookkeeping(request: ApiRequest) -> Bookkeeping:
    """The bookkeeper's program, and the hall's own name and number for each account."""
    return bookkeeping()


@api.put("bookkeeper/accounts/", MANAGER)
def save_bookkeeping(request: ApiRequest, body: Bookkeeping) -> Bookkeeping:
    """Replace the bookkeeper's program and the hall's own accounts."""
    services.save_bookkeeping(actor=request.actor, plan=body, version=body.version)
    return bookkeeping()


def _export(query: BookFilesQuery) -> Export:
    with consistent_read():
        return export_of(query.month or month_in_hand(), query.program, remap=query.remap)


@api.get("bookkeeper/files/", *OVERSEERS)
def list_book_files(request: ApiRequest, query: BookFilesQuery) -> BookFiles:
    """A month's files for the bookkeeper, or the accounts that must be mapped first."""
    return listing_of(_export(query))


def _zipped(files: list[BookFile]) -> bytes:
    out = io.BytesIO()
    with ZipFile(out, "w") as archive:
        for file in files:
            # A ZipInfo has a fixed date, so the archive is the same each time.
            archive.writestr(ZipInfo(file.name), file.content, ZIP_DEFLATED)
    return out.getvalue()


@api.get("bookkeeper/file/", *OVERSEERS)
def download_book_file(request: ApiRequest, query: BookFileQuery) -> HttpResponse:
    """A month's journals for QuickBooks, Sage 50 or Xero. An unmapped account stops it."""
    export = _export(query)
    files = export.files_to_send()
    if query.part and query.part > len(files):
        raise NotFound("not_found", f"There is no part {query.part}.")
    if query.part is None and len(files) > 1:
        name, content, kind = f"{export.stem}.zip", _zipped(files), "application/zip"
    else:
        file = files[(query.part or 1) - 1]
        name, content, kind = file.name, file.content, export.program.content_type
    return download(name, content, kind)
