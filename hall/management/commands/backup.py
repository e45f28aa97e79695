"""This command writes or checks a backup."""

from pathlib import Path
from typing import Any
from zipfile import is_zipfile

from django.core.management import CommandError, CommandParser

from core.database.migrating import migrate
from core.management.base import HallCommand
from core.words import date_and_time
from hall.backups.archive import checked
from hall.backups.services.backups import back_up_to
from hall.details.selectors.hall import the_hall


class Command(HallCommand):
    help = "Write a backup of the hall, which may be running, and check it."
    migrates_first = False  # Checking a file needs no database.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="for example hall.zip")
        parser.add_argument("--check", action="store_true", help="only check an existing backup")

    def handle(self, *_args: Any, file: Path, check: bool, **_options: Any) -> None:
        if check:
            self._check(file)
            return
        if file.is_dir():
            raise CommandError(f"{file} is a folder. Name a file in it, such as hall.zip.")
        if (
            file.exists() and file.stat().st_size and not is_zipfile(file)
        ):  # It might be the hall's own database.
            raise CommandError(
                f"{file} is there already, and is not a backup. Choose another name."
            )
        migrate()
        hall = the_hall()
        manifest = back_up_to(file.resolve())
        self.stdout.write(f"Saved and checked {file}: {hall.name}, {manifest.rows:,} records.")

    def _check(self, file: Path) -> None:
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        with checked(file) as backup:
            made_at, rows = backup.manifest.made_at, backup.manifest.rows
        as_at = date_and_time(made_at)
        self.stdout.write(f"{file} is whole: {rows:,} records, as at {as_at} UTC.")
