"""This module installs the database triggers that refuse to change or delete history."""

from typing import Any

from django.apps import apps
from django.db import connection

from core.audit.history import History

COMPLAINT = "History is never edited"
PREFIX = "keep_"


def _wanted() -> dict[str, tuple[str, str]]:
    """Return each trigger's table and the statement that it refuses, by the trigger's name."""
    tables = set(connection.introspection.table_names())
    statements = ["update", "delete"] + ["truncate"] * (connection.vendor == "postgresql")
    return {
        f"{PREFIX}{model._meta.db_table}_{statement}": (model._meta.db_table, statement)
        for model in apps.get_models()
        if issubclass(model, History) and model._meta.db_table in tables
        for statement in statements
    }


def _installed() -> set[str]:
    query = (
        "SELECT name FROM sqlite_master WHERE type = 'trigger'"
        if connection.vendor == "sqlite"
        else "SELECT tgname FROM pg_trigger WHERE tgenabled <> 'D'"
    )
    with connection.cursor() as cursor:
        cursor.execute(query)
        return {name for (name,) in cursor.fetchall() if name.startswith(PREFIX)}


def missing() -> list[str]:
    return sorted(_wanted().keys() - _installed())


def install(**_signal: Any) -> None:
    wanted = _wanted()
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            create = "CREATE TRIGGER"
            action = f"BEGIN SELECT RAISE(ABORT, '{COMPLAINT}'); END"
        else:
            cursor.execute(
                "CREATE OR REPLACE FUNCTION keep_history() RETURNS trigger LANGUAGE plpgsql AS "
                f"$$ BEGIN RAISE '{COMPLAINT}' USING ERRCODE = 'restrict_violation'; END $$"
            )
            create = "CREATE OR REPLACE TRIGGER"
            action = "EXECUTE FUNCTION keep_history()"
        for name in missing():
            table, statement = wanted[name]
            each = "" if statement == "truncate" else "FOR EACH ROW"
            cursor.execute(f'{create} "{name}" BEFORE {statement} ON "{table}" {each} {action}')


def drop(**_signal: Any) -> None:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            for name in _installed():
                cursor.execute(f'DROP TRIGGER "{name}"')
        else:
            cursor.execute("DROP FUNCTION IF EXISTS keep_history CASCADE")
