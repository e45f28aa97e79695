"""These routes download a session's pack."""

from django.http import HttpResponse
from django.utils.text import slugify

from core.subprocesses.parent import in_subprocess
from core.web import api
from core.web.api import ApiRequest
from core.web.downloads import download
from hall.staff.roles import OVERSEERS
from reports.formats import get_document_format
from reports.models import SessionPack
from reports.pack import pack_files
from sessions.selectors.sessions import get_session


def _download(session_id: int, extension: str, field: str) -> HttpResponse:
    session = get_session(session_id)
    saved = SessionPack.objects.filter(session=session).values_list(field, flat=True).first()
    name = f"session-pack_{session.business_date}_{slugify(session.name)}.{extension}"
    content = bytes(saved) if saved else in_subprocess(pack_files, session_id, extension)[0]
    content_type = get_document_format(extension).content_type
    return download(name, content, content_type, inline=extension == "pdf")


@api.get("sessions/<int:session_id>/pack.pdf", *OVERSEERS)
def download_session_pack(request: ApiRequest, session_id: int) -> HttpResponse:
    """A session's pack: the PDF saved at its close, or until then one made now."""
    return _download(session_id, "pdf", "pdf")


@api.get("sessions/<int:session_id>/pack.xlsx", *OVERSEERS)
def download_session_workbook(request: ApiRequest, session_id: int) -> HttpResponse:
    """A session's pack as a workbook: the one saved at its close, or else one made now."""
    return _download(session_id, "xlsx", "workbook")
