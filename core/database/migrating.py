"""This module makes a new hall's tables, and brings an older hall's up to date."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from core import timekeeping
from core.database.own_disk import require_own_disk

MIGRATION_LOCK = 0xB1460


@contextmanager
def _only_migrator() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate() -> None:
    """Run any migrations that are due.

    This is safe when processes start together. An up-to-date hall, which may be in play, is not
    touched.
    """
    if connection.vendor == "sqlite" and not settings.PRACTICE:
        require_own_disk(settings.DATA_DIR)
    with _only_migrator():
        if needs_migrating():
            call_command("migrate", interactive=False, verbosity=0)
    timekeeping.catch_up()  # Every process starts here, and must not go by a wrong clock.


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """Run migrations in one transaction, so that a power cut leaves the tables as they were.

    Left alone, Django commits some migrations before it records them. A cut between the two
    would leave a hall that cannot start, and a cut just after would leave history unguarded.
    """
    with ExitStack() as stack:
        cursor = stack.enter_context(connection.cursor())
        if connection.vendor == "sqlite":
            # Rebuilding a table needs these checks off, which cannot be set inside a transaction.
            # Django checks every foreign key at the end of each migration instead.
            cursor.execute("PRAGMA foreign_keys = OFF")
            stack.callback(cursor.execute, "PRAGMA foreign_keys = ON")
        stack.enter_context(transaction.atomic())
        if connection.vendor == "postgresql":
            # PostgreSQL will not alter a table while checks of its changed rows are put off.
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        yield
