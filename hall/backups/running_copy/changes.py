"""This module notes changed rows with triggers, and records how far the copy has come.

The two tables here are not models. They exist only while a folder is chosen, and they must stay out
of backups, so that a restored hall never carries on the copy of the hall that it came from.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from pydantic import BaseModel

from core.audit.history import History
from core.unaudited import light_write
from hall.backups import tables

CHANGES = "running_copy_change"
PROGRESS = "running_copy_progress"
PREFIX = "copy_"

_NOW = {
    "sqlite": "CAST(strftime('%s', 'now') AS integer)",
    "postgresql": "extract(epoch FROM clock_timestamp())",
}


class Progress(BaseModel):
    """This records how far the running copy has come.

    Log number `log` is being added to, and is `size` bytes long. `base` is the number of the last
    whole backup, or 0 until there is one.
    """

    folder: str
    same_disk: bool = False
    problem: str = ""
    name: str = ""
    log: int = 0
    size: int = 0
    base: int = 0
    base_made_at: datetime | None = None
    key_number: str = ""
    last_keys: dict[str, int] = {}

    @property
    def path(self) -> Path:
        return Path(self.folder, self.name)


@cache
def hall_tables() -> dict[str, tables.Table]:
    loader = MigrationLoader(None)
    return tables.tables_at(loader, tables.ours(loader.graph.nodes))


def key_column(table: str) -> str:
    return str(hall_tables()[table]._meta.pk.column)


def _only_grows(table: str) -> bool:
    """Say whether a table is history.

    Its rows are added in order under the write lock, so new ones can be found without a trigger.
    """
    return issubclass(hall_tables()[table], History)


def last_keys() -> dict[str, int]:
    """Return the highest key in each table of history."""
    growing = [table for table in hall_tables() if _only_grows(table)]
    highest = [f'(SELECT COALESCE(MAX("{key_column(t)}"), 0) FROM "{t}")' for t in growing]
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(highest)}")
        return dict(zip(growing, cursor.fetchone(), strict=True))


def _events(table: str) -> list[str]:
    return ["update", "delete"] if _only_grows(table) else ["insert", "update", "delete"]


def _exists(table: str) -> bool:
    return table in connection.introspection.table_names()


@contextmanager
def _writing(*, in_play: bool = True) -> Iterator[Any]:
    with light_write(), transaction.atomic(), connection.cursor() as cursor:
        if in_play and connection.vendor == "postgresql":
            # A statement that waits for a table makes every ball wait behind it.
            cursor.execute("SET LOCAL lock_timeout = '100ms'")
        yield cursor


def progress() -> Progress | None:
    if not _exists(PROGRESS):
        return None
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT progress FROM {PROGRESS}")
        row = cursor.fetchone()
    return Progress.model_validate_json(row[0]) if row else None


def save(reached: Progress, copied: list[int] | None = None) -> None:
    """Record how far the copy has come, and forget the changes that it now holds."""
    with _writing() as cursor:
        cursor.execute(f"CREATE TABLE IF NOT EXISTS {PROGRESS} (progress text NOT NULL)")
        cursor.execute(f"DELETE FROM {PROGRESS}")
        cursor.execute(f"INSERT INTO {PROGRESS} VALUES (%s)", [reached.model_dump_json()])
        if copied and connection.vendor == "sqlite":
            cursor.execute(f"DELETE FROM {CHANGES} WHERE id <= %s", [max(copied)])
        elif copied:  # On PostgreSQL, a lower id may be committed later.
            cursor.execute(f"DELETE FROM {CHANGES} WHERE id = ANY(%s)", [copied])


def noted() -> tuple[list[int], dict[str, set[str]]]:
    """Return the notes' ids, and the keys of the changed rows of each table."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT id, table_name, row_key FROM {CHANGES}")
        notes = cursor.fetchall()
    keys = defaultdict(set)
    for _, table, key in notes:
        keys[table].add(key)
    return [note[0] for note in notes], keys


def seconds_behind() -> float:
    """Return the age of the oldest change that is not yet in the copy."""
    if not _exists(CHANGES):
        return 0
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {_NOW[connection.vendor]} - at FROM {CHANGES} ORDER BY id LIMIT 1")
        row = cursor.fetchone()
    return abs(float(row[0])) if row else 0


def start_noting() -> None:
    sqlite = connection.vendor == "sqlite"
    with _writing() as cursor:
        cursor.execute(
            f"CREATE TABLE IF NOT EXISTS {CHANGES} ("
            f"id {'integer' if sqlite else 'bigserial'} PRIMARY KEY, table_name text, "
            f"row_key text, at bigint DEFAULT ({_NOW[connection.vendor]}))"
        )
    # Each table has its own transaction, so that a ball can be called in between.
    for name in hall_tables():
        triggers = _sqlite_triggers if sqlite else _postgresql_triggers
        with _writing() as cursor:
            for statement in triggers(name, key_column(name)):
                cursor.execute(statement)


def _sqlite_triggers(table: str, key: str) -> list[str]:
    return [
        f'CREATE TRIGGER IF NOT EXISTS "{PREFIX}{table}_{event}" AFTER {event} ON "{table}" BEGIN '
        f"INSERT INTO {CHANGES} (table_name, row_key) VALUES ('{table}', {row}.\"{key}\"); END"
        for event in _events(table)
        for row in ["OLD" if event == "delete" else "NEW"]
    ]


def _postgresql_triggers(table: str, key: str) -> list[str]:
    return [
        f"CREATE OR REPLACE FUNCTION {PREFIX}by_{key}() RETURNS trigger LANGUAGE plpgsql AS $$ "
        f"BEGIN INSERT INTO {CHANGES} (table_name, row_key) "
        f'VALUES (TG_TABLE_NAME, COALESCE(NEW."{key}", OLD."{key}")::text); RETURN NULL; END $$',
        f'CREATE OR REPLACE TRIGGER "{PREFIX}{table}" AFTER {" OR ".join(_events(table))} '
        f'ON "{table}" FOR EACH ROW EXECUTE FUNCTION {PREFIX}by_{key}()',
    ]


def stop_noting(*, in_play: bool = True) -> None:
    """Remove the triggers and both tables. The next copy starts from a new backup."""
    if not (_exists(CHANGES) or _exists(PROGRESS)):
        return
    with _writing(in_play=in_play) as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
            drop = 'DROP TRIGGER "{}"'
        else:
            cursor.execute(
                "SELECT proname FROM pg_proc WHERE pronamespace = current_schema()::regnamespace"
            )
            drop = 'DROP FUNCTION "{}" CASCADE'
        for (name,) in cursor.fetchall():
            if name.startswith(PREFIX):
                cursor.execute(drop.format(name))
        cursor.execute(f"DROP TABLE IF EXISTS {CHANGES}")
        cursor.execute(f"DROP TABLE IF EXISTS {PROGRESS}")


def stop_before_migrating(*, plan: list[Any], **_signal: Any) -> None:
    """Stop the running copy before a migration, because a copy holds only one release's tables."""
    if plan:
        stop_noting(in_play=False)
