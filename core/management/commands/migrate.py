"""This is Django's `migrate`, made safe against a power cut."""

from typing import Any

from django.core.management.commands import migrate

from core import hooks
from core.database.migrating import all_or_nothing, needs_migrating


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"]:  # These only read.
            super().handle(*args, **options)
            return
        if needs_migrating():
            # This stays outside the transaction, because it may store the key that seals it.
            hooks.before_upgrade()
        with all_or_nothing():
            super().handle(*args, **options)
