"""These services handle the personal details that a restore could not open, or must erase."""

from datetime import datetime, timedelta

from django.utils import timezone

from core import clock, commands
from core.audit.models import AuditEntry, RememberedAnswer
from core.database.erasing import empty_the_log
from core.jobs.registry import NONE_DUE, all_jobs
from core.words import listed, long_date
from hall.backups.archive import Manifest
from hall.details.selectors.hall import hall_if_set_up
from hall.staff.models import Token
from hall.staff.roles import MANAGER
from hall.staff.selectors import people_who_hold
from hall.staff.services.staff import end_token

# If the PC's clock makes a backup older than this, the clock is more likely wrong than right.
OLDEST_BELIEVED = timedelta(days=4 * 365)


def settle_without_key(withheld: list[int]) -> None:
    """Note the hashes of the audit entries that lost their text, and revoke every token.

    Call this in the restore's command, so that its own entry vouches for those hashes.
    """
    hashes = {}
    for number in withheld:
        before = AuditEntry.objects.filter(number=number - 1).first()
        hashes[number] = AuditEntry.objects.get(number=number).hash_after(
            before.hash if before else ""
        )
    commands.note(without_key=True, withheld_entries=hashes)
    for token in Token.objects.filter(revoked_at=None):
        end_token(token)


def what_is_missing(manifest: Manifest) -> list[str]:
    def rows(table: str) -> int:
        return manifest.tables[table].rows if table in manifest.tables else 0

    managers = [each.username for each in people_who_hold(MANAGER)]
    missing = [
        "It was restored without its recovery key. Every money record is here, but no name, "
        "password, PIN or typed remark is. If you find the sheet for key "
        f"{manifest.key_number}, restore again with it, into a new data folder.",
        f"To get back in, run `bingohall recover {next(iter(managers), 'USERNAME')}` on the "
        f"server, and choose a password. Managers: {listed(managers) or 'none'}. Then give "
        "everyone a name, a password and a PIN on the Staff page, issue new tokens, and print "
        "the new recovery key.",
    ]
    if count := rows("sales_excludedperson"):
        missing.append(
            f"The door list has lost the names of its excluded people ({count}), and will not "
            "stop them. Add them again from your paper records before you open."
        )
    if count := rows("sales_playeraccount"):
        missing.append(
            f"Player accounts ({count}) keep their balances, but cannot play. Scan a player's "
            "slip to find theirs, set a new PIN, and cash it out. Unless it is self-excluded, "
            "open another with the same limit."
        )
    if rows("links_link"):
        missing.append(
            "Links have lost their keys. Each hall needs a new invitation from its host."
        )
    if count := rows("verification_winnerdetails"):
        missing.append(f"Winners' names and addresses ({count}) are missing.")
    return missing


def erase_what_is_due(made_at: datetime) -> list[str]:
    """Erase the details that are past their time by the PC's date, and return what to report.

    If that date is wrong, the backup still has them all.
    """
    hall, now = hall_if_set_up(), timezone.now()
    if hall is None:
        return []
    today = long_date(now.astimezone(hall.zone).date())
    if now - made_at > OLDEST_BELIEVED:
        return [
            f"This PC says that it is {today}, years after the backup. No old details are "
            "erased until a manager has confirmed the date."
        ]
    with clock.sure_of(now):
        outcomes = [job.function() or NONE_DUE for job in all_jobs().values() if job.erases]
    RememberedAnswer.objects.filter(at__lt=now - commands.ANSWERS_KEPT_FOR).delete()
    empty_the_log()
    if erased := [each for each in outcomes if each != NONE_DUE]:
        return [*erased, f"That is by this PC's date, {today}. If it is wrong, restore again."]
    return []
