from django.http import HttpResponse
from django.utils.text import slugify

from hall.aside import aside
from hall.roles import OVERSEERS
from hall.web import api
from hall.web.api import ApiRequest
from reports.models import SessionPack
from reports.pack import pack_pdf
from sessions.selectors.sessions import get_session


@api.get("sessions/<int:session_id>/pack.pdf", *OVERSEERS)
def download_session_pack(request: ApiRequest, session_id: int) -> HttpResponse:
    """A session's pack: the PDF saved at its close, or until then one made now."""
    session, saved = get_session(session_id), SessionPack.objects.filter(session=session_id).first()
    name = f"session-pack_{session.business_date}_{slugify(session.name)}.pdf"
    return HttpResponse(
        bytes(saved.pdf) if saved else aside(pack_pdf, session_id),
        content_type="application/pdf",
        headers={"Content-Disposition": f'inline; filename="{name}"'},
    )
