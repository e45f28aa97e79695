"""This is the base of the `bingohall` commands that work on a hall's data."""

from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import OperationalError, connection

from core.database.migrating import migrate
from core.errors import Refusal


def _database_advice(error: Exception) -> str:
    if connection.vendor == "sqlite":
        mend = f"Check that {settings.DATA_DIR} can be written and that its disk has room."
    else:
        mend = "Check that PostgreSQL is running, and that DATABASE_URL names it."
    return f"The hall's database cannot be used: {str(error).strip()}\n{mend}"


class HallCommand(BaseCommand):
    """This command migrates the database first, and turns a refusal into a message and exit 1."""

    migrates_first = True

    def execute(self, *args: Any, **options: Any) -> str | None:
        # They check the source, which `scripts/lint` has done, and would import every route.
        options["skip_checks"] = True
        try:
            if self.migrates_first:
                migrate()
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal.message) from refusal
        except OperationalError as error:
            raise CommandError(_database_advice(error)) from error
