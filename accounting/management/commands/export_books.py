"""`bingohall export_books` writes a month's files for the bookkeeper's program."""

from datetime import date
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from accounting.exports.programs import PROGRAMS
from accounting.exports.selectors import export_of
from core.database.reading import consistent_read
from core.management.base import HallCommand
from core.money import dollars


class Command(HallCommand):
    help = "Write a month's journals for QuickBooks, Sage 50 Canada or Xero."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("month", metavar="MONTH", help="such as 2027-03")
        add("--program", choices=list(PROGRAMS), help="default: the hall's own")
        add("--output", "-o", type=Path, default=Path(), metavar="FOLDER", help="default: this one")
        add("--remap", action="store_true", help="write a signed month with today's accounts")

    def handle(self, *_args: Any, month: str, output: Path, **options: Any) -> None:
        try:
            first = date.fromisoformat(f"{month}-01")
        except ValueError as error:
            raise CommandError("Write the month as 2027-03.") from error
        with consistent_read():
            export = export_of(first, options["program"], remap=options["remap"])
        files = export.files_to_send()
        try:
            output.mkdir(parents=True, exist_ok=True)
            for file in files:
                (output / file.name).write_bytes(file.content)
                self.stdout.write(str(output / file.name))
        except OSError as error:
            raise CommandError(f"{output} cannot be written: {error.strerror}.") from error
        self.stdout.write(f"Debits and credits are each {dollars(export.debits_cents)}.")
