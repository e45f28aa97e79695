from django.http import HttpResponse

from hall.aside import aside
from hall.roles import OVERSEERS, PAYMASTER
from hall.web import api
from hall.web.api import ApiRequest
from reports.control_sheet import control_sheet_file
from reports.formats import get_document_format
from verification.shapes.control_sheets import SheetPeriod


@api.get("pots/<slug:code>/control-sheet.<slug:extension>", PAYMASTER, *OVERSEERS)
def download_control_sheet(
    request: ApiRequest, query: SheetPeriod, code: str, extension: str
) -> HttpResponse:
    """A pot's control sheet as a pdf or xlsx file."""
    kind = get_document_format(extension)
    name, content = aside(control_sheet_file, code, query, extension)
    return HttpResponse(
        content,
        content_type=kind.content_type,
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )
