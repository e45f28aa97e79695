"""Making a new hall's tables, and bringing an older hall's up to date."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock

from core.database import triggers
from core.server.own_disk import require_own_disk
from hall.dating import timekeeping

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
    """Safe when processes start together. An up-to-date hall, perhaps in play, is not touched."""
    if connection.vendor == "sqlite" and not settings.PRACTICE:
        require_own_disk(settings.DATA_DIR)
    with _only_migrator():
        if not connection.introspection.table_names():
            _create_tables()
        if needs_migrating():
            call_command("migrate", interactive=False, verbosity=0)
    timekeeping.catch_up()  # Every process starts here, and must not go by a wrong clock.


def _create_tables() -> None:
    """A new hall's, straight from the models: seconds sooner, and whole or not at all."""
    recorder = MigrationRecorder(connection)
    with connection.schema_editor() as editor:
        editor.create_model(recorder.Migration)
        for model in apps.get_models():
            if model._meta.can_migrate(connection):
                editor.create_model(model)
        for app, name in MigrationLoader(None).graph.nodes:
            recorder.migration_qs.create(app=app, name=name)
        triggers.install()
