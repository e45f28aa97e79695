"""The base of the `bingohall` commands that work on a hall's data."""

from typing import Any

from django.core.management import BaseCommand, CommandError, call_command

from hall.errors import Refusal


def migrate() -> None:
    call_command("migrate", run_syncdb=True, interactive=False, verbosity=0)


class HallCommand(BaseCommand):
    """Brings the database up to date first, and turns a refusal into a message and exit 1."""

    migrates_first = True

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if self.migrates_first:
                migrate()
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal.message) from refusal
