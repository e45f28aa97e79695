"""These services show a manager the recovery key, and seal the backups made before it."""

from contextlib import suppress
from pathlib import Path

from core.commands import command, note
from core.errors import BadInput, Refusal
from core.jobs.running import queue
from core.words import counted
from hall.backups.disks import without_hanging
from hall.backups.folder import files_in
from hall.backups.recovery_key import RecoveryKey, hall_key
from hall.backups.resealing import is_unsealed, reseal
from hall.backups.selectors.backups import folders_ever_used, hall_mark
from hall.backups.selectors.sealing import key_printed_at
from hall.staff.models import Staff
from hall.staff.services.staff import require_person


@command("backup.key_shown")
def show_key(*, actor: Staff | None) -> RecoveryKey:
    """Return the recovery key, but only to a person.

    A program that copies backups elsewhere must not be able to open them.
    """
    require_person(actor)
    key = hall_key()
    note(key_number=key.number)
    return key


@command("backup.key_printed")
def confirm_key_printed(*, actor: Staff, last_group: str) -> None:
    require_person(actor)
    key = hall_key()
    try:
        RecoveryKey.typed(key.secret + last_group)
    except BadInput:
        raise BadInput.at("last_group", "That is not the key's last group. Look again.") from None
    note(key_number=key.number)
    queue("seal_old_backups")


def seal_old_backups() -> str:
    """Seal the hall's unsealed backups, but not before the key is on paper.

    Until then, they are the only ones that could be fully restored if the disk died.
    """
    if key_printed_at() is None:
        return "The recovery key has yet to be printed."
    key, sealed, failed = hall_key(), 0, []
    for path in _unsealed_backups():
        try:
            reseal(path, key)
            sealed += 1
        except Refusal:
            failed.append(str(path))
    outcome = f"Sealed {counted(sealed, 'older backup')}."
    if failed:
        why = "are damaged or cannot be replaced, so are not sealed. Destroy them"
        raise Refusal("backup_failed", f"{outcome} These {why}: {', '.join(failed)}")
    return outcome


def _unsealed_backups() -> list[Path]:
    mark, found = hall_mark(), set()
    for place in folders_ever_used():
        with suppress(OSError):  # An unplugged disk is looked at again each night.
            found |= {file.path.resolve() for file in without_hanging(files_in, place, mark)}
    return sorted(filter(is_unsealed, found))
