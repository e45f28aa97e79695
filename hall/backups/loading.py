"""This module loads a backup into an empty hall, on either database and from any release."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import Any

from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from core import commands
from core.audit.models import AuditEntry
from core.database import triggers
from core.database.new_tables import make_tables
from core.errors import BadInput, Refusal
from hall.backups import tables
from hall.backups.archive import Archive, damaged, too_new
from hall.backups.recovery_key import RecoveryKey, adopt
from hall.backups.sealing import Sealer
from hall.backups.tables import Migration, Table
from hall.details.models import Hall
from hall.staff.models import Staff

# This is well within what either database takes in one statement.
VALUES_AT_ONCE = 900


def require_empty_hall() -> None:
    if Hall.objects.exists() or Staff.objects.exists():
        raise Refusal(
            "hall_not_empty",
            "There is already a hall here, and a restore never overwrites one. "
            "Restore into a new data folder or a new database.",
        )


def load(backup: Archive, key: RecoveryKey | None) -> list[int]:
    """Load all of a backup's rows, or none. Return the audit entries whose text stayed sealed."""
    _require_its_key(backup, key)
    loader = MigrationLoader(connection)
    migrations = set(backup.manifest.migrations)
    if migrations - loader.graph.nodes.keys():
        raise too_new()
    then = tables.tables_at(loader, migrations)
    _require_same_columns(backup, then)
    with ExitStack() as stack:
        if migrations == tables.ours(loader.graph.nodes):
            commands.take_lock(stack)
            require_empty_hall()
        else:
            require_empty_hall()
            stack.enter_context(_tables_as_at(loader, migrations))
            stack.enter_context(transaction.atomic())
        try:
            _replace_rows(backup, then, key if backup.manifest.key_number else None)
            if key:
                adopt(key)  # So that the sheet in the safe opens the next backups too.
        except (IntegrityError, DataError, ValueError, TypeError, OverflowError) as error:
            raise damaged() from error
    return [] if key else _sealed_entries(backup)


def _require_its_key(backup: Archive, key: RecoveryKey | None) -> None:
    wanted = backup.manifest.key_number
    if key and wanted and key.number != wanted:
        message = (
            f"That is recovery key {key.number}, and this backup needs key {wanted}. "
            "Look for that number on the sheet. Nothing was changed."
        )
        raise BadInput("wrong_key", message, fields={"key": message})


def _sealed_entries(backup: Archive) -> list[int]:
    table = AuditEntry._meta.db_table
    columns = backup.manifest.tables[table].columns
    return [row[columns.index("number")] for row in backup.rows(table) if len(row) > len(columns)]


def _require_same_columns(backup: Archive, then: dict[str, Table]) -> None:
    for name, contents in backup.manifest.tables.items():
        if name not in then or sorted(contents.columns) != sorted(tables.columns_of(then[name])):
            message = "That backup does not fit this release. Restore it with the one that made it."
            raise BadInput("backup_does_not_fit", message, fields={"file": message})


@contextmanager
def _tables_as_at(loader: MigrationLoader, migrations: set[Migration]) -> Iterator[None]:
    """Rebuild the empty tables as an earlier release had them, and migrate them afterwards.

    They are dropped, not migrated backwards, because not every migration can be undone.
    """
    labels = tables.hall_labels() & loader.migrated_apps
    now = tables.tables_at(loader, tables.ours(loader.graph.nodes))
    with connection.schema_editor() as editor:
        for name, table in now.items():
            if table._meta.app_label in labels:
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(name)})
        MigrationRecorder(connection).migration_qs.filter(app__in=labels).delete()
    try:
        make_tables(loader, migrations)
        yield
    finally:
        call_command("migrate", interactive=False, verbosity=0)


def _replace_rows(backup: Archive, then: dict[str, Table], key: RecoveryKey | None) -> None:
    """Empty every table and fill it from the backup.

    Even a hall that was never set up has rows, such as its wrong sign-in tries.
    """
    triggers.drop()
    with connection.cursor() as cursor:
        for name in then:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(name)}")
        for name in backup.manifest.tables:
            _insert(backup, name, then[name], key)
        connection.check_constraints(list(then))
        for statement in connection.ops.sequence_reset_sql(no_style(), list(then.values())):
            cursor.execute(statement)
    triggers.install()


def _insert(backup: Archive, name: str, table: Table, key: RecoveryKey | None) -> None:
    """Insert a table's rows in plain SQL, so that no default can replace what was saved."""
    quote, fields = connection.ops.quote_name, tables.columns_of(table)
    columns = backup.manifest.tables[name].columns
    decoders = [tables.decoder(fields[column]) for column in columns]
    start = f"INSERT INTO {quote(name)} ({', '.join(map(quote, columns))}) VALUES "
    slots = f"({', '.join(['%s'] * len(columns))})"
    rows: Iterator[list[Any]]
    if key:
        rows = map(Sealer(key, table, columns).opened, backup.rows(name))
    else:
        rows = (row[: len(columns)] for row in backup.rows(name))
    with connection.cursor() as cursor:
        while batch := list(islice(rows, VALUES_AT_ONCE // len(columns))):
            values = [read(each) for row in batch for read, each in zip(decoders, row, strict=True)]
            cursor.execute(start + ", ".join([slots] * len(batch)), values)
