"""This is Django's `migrate`, made safe against a power cut, and quick for a new hall."""

from typing import Any

from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from core import hooks
from core.database.migrating import all_or_nothing, needs_migrating
from core.database.new_tables import make_tables


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"]:  # These only read.
            super().handle(*args, **options)
            return
        if needs_migrating():
            # This stays outside the transaction, because it may store the key that seals it.
            hooks.before_upgrade()
        with all_or_nothing():
            loader = MigrationLoader(connection)
            is_ordinary = not (options["app_label"] or options["fake"] or options["fake_initial"])
            if is_ordinary and not loader.applied_migrations:
                make_tables(loader, loader.graph.nodes)
                if options["verbosity"]:
                    self.stdout.write("Made the tables of a new hall.")
            super().handle(*args, **options)
