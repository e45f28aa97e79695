"""This command checks the audit chain and the books."""

from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import connection

from core.audit.models import AuditEntry
from core.database.migrating import needs_migrating
from core.inspection import find_faults
from core.management.base import HallCommand
from core.words import counted
from hall.backups.selectors.sealing import withheld_entries
from hall.details.selectors.hall import audit_head

SHORTEST_SEAL = 8


class Command(HallCommand):
    help = "Check the audit chain, the books and the database's triggers. It changes nothing."
    migrates_first = False  # Migrating would put a dropped trigger back before it was seen.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--seal",
            help="a hash printed on a closing report, or its start: the chain must still hold it",
        )

    def handle(self, *_args: Any, seal: str | None, **_options: Any) -> None:
        if AuditEntry._meta.db_table not in connection.introspection.table_names():
            raise CommandError("There is no hall here. Check BINGOHALL_DATA_DIR or DATABASE_URL.")
        if needs_migrating():
            raise CommandError(
                "A table is missing, or the hall was last run by an earlier release. "
                "After an upgrade, run `bingohall migrate` first."
            )
        head = audit_head()
        faults = find_faults() + (_seal_faults(seal) if seal else [])
        for fault in faults:
            self.stdout.write(fault)
        if faults:
            found = counted(len(faults), "fault")
            raise CommandError(f"The audit found {found}. The first: {faults[0]}")
        self.stdout.write(
            f"The audit chain is whole and the books balance: {head.number:,} entries.\n"
            f"The last is sealed {head.hash or 'with nothing yet'}"
        )
        if withheld := len(withheld_entries()):
            self.stdout.write(
                f"{withheld:,} lost their typed text in a restore without the recovery key. "
                "They are checked against that restore's entry, and not their own seals."
            )


def _seal_faults(seal: str) -> list[str]:
    """Check a seal from a printed report, which someone who rewrote the chain could not change."""
    start = "".join(filter(str.isalnum, seal.lower()))
    if len(start) < SHORTEST_SEAL:
        raise CommandError(f"Give at least the first {SHORTEST_SEAL} characters of the seal.")
    if AuditEntry.objects.filter(hash__startswith=start).exists():
        return []
    return [f"No audit entry is sealed {start}. It was mistyped, or history has been rewritten."]
