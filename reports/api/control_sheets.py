"""This route downloads a pot's control sheet."""

from django.http import HttpResponse

from core.subprocesses.parent import in_subprocess
from core.web import api
from core.web.api import ApiRequest
from core.web.downloads import download
from hall.staff.roles import OVERSEERS, PAYMASTER
from reports.control_sheet import control_sheet_file
from reports.formats import get_document_format
from verification.prizes.shapes.control_sheets import SheetPeriod


@api.get("pots/<slug:code>/control-sheet.<slug:extension>", PAYMASTER, *OVERSEERS)
def download_control_sheet(
    request: ApiRequest, query: SheetPeriod, code: str, extension: str
) -> HttpResponse:
    """A pot's control sheet as a pdf or xlsx file."""
    kind = get_document_format(extension)
    name, content = in_subprocess(control_sheet_file, code, query, extension)
    return download(name, content, kind.content_type)
