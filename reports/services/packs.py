"""This service stores a session's pack."""

from hashlib import sha256

from core import clock
from core.commands import command, note
from reports.models import SessionPack


@command("pack.saved")
def save_pack(*, actor: None, session_id: int, pdf: bytes, workbook: bytes) -> None:
    """Store the pack unless one is stored already, and note its hashes in the audit entry."""
    made = {"at": clock.now(), "pdf": pdf, "workbook": workbook}
    pack, _ = SessionPack.objects.get_or_create(session_id=session_id, defaults=made)
    note(session_id=session_id, sha256=sha256(pack.pdf).hexdigest())
    if pack.workbook:
        note(workbook_sha256=sha256(pack.workbook).hexdigest())
