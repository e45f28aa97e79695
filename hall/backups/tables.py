"""This module lists the hall's tables at any migration, and converts their values for JSON."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.apps import apps
from django.conf import settings
from django.db import connections
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

Migration = tuple[str, str]
Table = type[Model]

_MICROSECOND = timedelta(microseconds=1)
_DECODERS: dict[str, Callable[[Any], Any]] = {
    "BinaryField": b64decode,
    "DateField": date.fromisoformat,
    "DateTimeField": datetime.fromisoformat,
    "DecimalField": Decimal,
    "DurationField": lambda count: count * _MICROSECOND,
    "TimeField": time.fromisoformat,
    "UUIDField": UUID,
}


def hall_labels() -> set[str]:
    """Return the hall's own apps. Django's are left out, as they hold only who is signed in."""
    return {config.label for config in apps.get_app_configs() if config.name in settings.HALL_APPS}


def ours(migrations: Iterable[Migration]) -> set[Migration]:
    labels = hall_labels()
    return {migration for migration in migrations if migration[0] in labels}


def tables_at(loader: MigrationLoader, migrations: set[Migration]) -> dict[str, Table]:
    """Return the hall's tables by name, as those migrations left them."""
    graph = ours(loader.graph.nodes)
    then = apps if graph <= migrations else loader.project_state(sorted(graph & migrations)).apps
    models = [
        model
        for model in then.get_models(include_auto_created=True)
        if model._meta.app_label in hall_labels()
    ]
    return {m._meta.db_table: m for m in models if m._meta.managed and not m._meta.proxy}


def columns_of(table: Table) -> dict[str, Any]:
    fields: Any = table._meta.local_concrete_fields
    return {field.column: field for field in fields if not field.generated}


def encode(value: object) -> object:
    """Convert a value for which JSON has no type of its own."""
    match value:
        case date() | time():
            return value.isoformat()
        case bytes() | memoryview():
            return b64encode(value).decode()
        case timedelta():
            return value // _MICROSECOND
        case Decimal() | UUID():
            return str(value)
    raise TypeError(f"A backup cannot hold {type(value).__name__}")


def decoder(field: Any) -> Callable[[Any], Any]:
    """Return a function that turns a value in the file into what this database's driver takes."""
    database = connections["default"]
    target = field
    while target.is_relation:
        target = target.target_field
    parse = _DECODERS.get(target.get_internal_type(), lambda value: value)

    def decode(value: Any) -> Any:
        if value is None and field.null:
            return None
        return target.get_db_prep_value(parse(value), database)

    return decode
