"""This command restores a backup into a new hall."""

from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from core.management.base import HallCommand
from core.words import date_and_time
from hall.backups.services.backups import restore


class Command(HallCommand):
    help = "Restore a backup into a new data folder or database. It never overwrites a hall."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a backup, or the folder on the second disk")
        parser.add_argument(
            "--key", default="", help="the recovery key: without it, no name or password comes back"
        )

    def handle(self, *_args: Any, file: Path, key: str, **_options: Any) -> None:
        if not (file.is_file() or file.is_dir()):
            raise CommandError(f"There is no file or folder {file}.")
        restored = restore(file, key)
        self.stdout.write(
            f"Restored {restored.rows:,} records, as at {date_and_time(restored.made_at)} UTC."
        )
        for sentence in [*restored.source, *restored.skipped, *restored.erased, *restored.missing]:
            self.stdout.write(sentence)
        for fault in restored.faults:
            self.stderr.write(f"The backup already had this fault: {fault}")
        if not restored.faults:
            self.stdout.write("The audit chain is whole and the books balance.")
