"""This job saves a session's pack after its close."""

from core.jobs.registry import queued
from core.subprocesses.parent import in_subprocess
from reports.models import SessionPack
from reports.pack import pack_files
from reports.services.packs import save_pack
from sessions.selectors.sessions import get_session


@queued("Make the session pack")
def make_session_pack(*, session_id: int) -> str:
    if not SessionPack.objects.filter(session_id=session_id).exists():
        pdf, workbook = in_subprocess(pack_files, session_id, "pdf", "xlsx")
        save_pack(actor=None, session_id=session_id, pdf=pdf, workbook=workbook)
    return f"The pack for {get_session(session_id)} is saved."
