from hall.aside import aside
from hall.jobs import queued
from reports.models import SessionPack
from reports.pack import pack_files
from reports.services.packs import save_pack
from sessions.selectors.sessions import get_session


@queued("Make the session pack")
def make_session_pack(*, session_id: int) -> str:
    if not SessionPack.objects.filter(session_id=session_id).exists():
        pdf, workbook = aside(pack_files, session_id, "pdf", "xlsx")
        save_pack(actor=None, session_id=session_id, pdf=pdf, workbook=workbook)
    return f"The pack for {get_session(session_id)} is saved."
