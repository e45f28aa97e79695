"""This module loads a history in bulk, by copying one played session four times a day.

Ids, numbers, dates and the references between rows move on with each copy. Audit hashes are
copied as they are and pots do not grow, so this hall is for timing: it would fail an audit.
"""

import json
from datetime import timedelta
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db import connection
from django.db.models import Field, IntegerField, Max, Min, Model

from core.audit.models import AuditEntry, AuditHead
from core.database import triggers
from core.jobs.models import JobRun
from demo.samples.catalogue import STARTS
from ledger.models import Transfer
from sales.till.models.sales import Sale
from sessions.models import BingoSession, SessionType

MARKS = settings.DATA_DIR / "marks.json"
A_DAY = len(STARTS)
# In the ledger, `sale:12` and `drawer:3` name rows of these.
NAMED_IN_THE_LEDGER = {
    "sale": "sales.Sale",
    "drawer": "sales.Drawer",
    "cash": "sales.CashMove",
    "count": "sales.CashCount",
    "floor_sale": "sales.FloorReport",
    "refund": "refunds.Refund",
    "closing": "verification.Closing",
    "prize": "verification.Prize",
    "pot_move": "progressives.PotMove",
}


def _can_be_copied(model: type[Model]) -> bool:
    unique = [each for each in model._meta.concrete_fields if each.unique]
    numbered = all(each.is_relation or isinstance(each, IntegerField) for each in unique)
    return numbered and model is not JobRun


def high_water_marks() -> dict[str, int]:
    """Return the last id in each table that can be copied."""
    return {
        model._meta.label: model._base_manager.aggregate(last=Max("pk"))["last"] or 0
        for model in apps.get_models(include_auto_created=True)
        if _can_be_copied(model)
    }


class Copier:
    """This writes the SQL for copy `n` of each row. The last copy falls on the original's day."""

    def __init__(self, days: int) -> None:
        self.days = days
        self.marks: dict[str, int] = json.loads(MARKS.read_text())
        self.spans = {
            label: last - self.marks[label]
            for label, last in high_water_marks().items()
            if last > self.marks[label]
        }

    def _moved_on(self, value: str, label: str) -> str:
        if label not in self.spans:
            return value
        return f"({value} + ({value} > {self.marks[label]}) * n * {self.spans[label]})"

    def _in_the_ledger(self, column: str) -> str:
        cases = " ".join(
            f"WHEN {column} GLOB '{kind}:*' THEN '{kind}:' || "
            + self._moved_on(f"CAST(substr({column}, {len(kind) + 2}) AS INTEGER)", label)
            for kind, label in NAMED_IN_THE_LEDGER.items()
        )
        return f"CASE {cases} ELSE {column} END"

    def _value(self, model: type[Model], field: "Field[Any, Any]") -> str:
        column, kind = f'original."{field.column}"', field.get_internal_type()
        if field.related_model is SessionType or (model, field.name) == (BingoSession, "name"):
            return f"sitting_{field.name}"
        if isinstance(field.related_model, type):
            return self._moved_on(column, field.related_model._meta.label)
        if field.primary_key:
            return self._moved_on(column, model._meta.label)
        if field.unique:
            return f"{column} + n * {self.spans[model._meta.label]}"
        if field.name == "session_id":
            return self._moved_on(column, BingoSession._meta.label)
        if field.name.endswith(("_entry", "entry_number")):
            return self._moved_on(column, AuditEntry._meta.label)
        if kind == "DateField":
            return f"date({column}, days)"
        if kind == "DateTimeField":
            return f"datetime({column}, days, minutes)"
        if model is Transfer and field.name in ("ref", "debit", "credit"):
            return self._in_the_ledger(column)
        return column

    def sittings(self) -> list[tuple[int | str, ...]]:
        kinds = {each.name: each.id for each in SessionType.objects.all()}
        minutes = {name: at.hour * 60 + at.minute for name, at in STARTS.items()}
        return [
            (
                day * A_DAY + place,
                f"{day + 1 - self.days} days",
                f"{minutes[name] - minutes['Evening']} minutes",
                kinds[name],
                name,
            )
            for day in range(self.days)
            for place, name in enumerate(STARTS)
        ]

    def statements(self, model: type[Model]) -> list[str]:
        """Return the SQL that copies a model's rows. Copy 0, on the first day, replaces them."""
        meta = model._meta
        table, new = meta.db_table, f'"{meta.pk.column}" > {self.marks[meta.label]}'
        columns = ", ".join(f'"{each.column}"' for each in meta.concrete_fields)
        values = ", ".join(self._value(model, each) for each in meta.concrete_fields)
        return [
            f"CREATE TEMP TABLE original AS SELECT * FROM {table} WHERE {new}",
            f"DELETE FROM {table} WHERE {new}",
            f"INSERT INTO {table} ({columns}) SELECT {values} FROM sittings CROSS JOIN original",
            "DROP TABLE original",
        ]


def _copy(copier: Copier) -> None:
    with connection.cursor() as cursor:
        for pragma in ("journal_mode=OFF", "synchronous=OFF", "foreign_keys=OFF", "threads=2"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.execute("PRAGMA cache_size=-400000")
        cursor.execute(
            "CREATE TEMP TABLE sittings (n, days, minutes, sitting_session_type, sitting_name)"
        )
        cursor.executemany("INSERT INTO sittings VALUES (%s, %s, %s, %s, %s)", copier.sittings())
        # An index is quicker to build at the end than to keep up.
        cursor.execute("SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql NOTNULL")
        indexes = dict(cursor.fetchall())
        for name in indexes:
            cursor.execute(f'DROP INDEX "{name}"')
        for model in apps.get_models(include_auto_created=True):
            for statement in copier.statements(model) if model._meta.label in copier.spans else []:
                cursor.execute(statement)
        for statement in indexes.values():
            cursor.execute(statement)
    connection.close()


def fill_history(*, days: int) -> dict[str, Any]:
    triggers.drop()
    _copy(Copier(days))
    triggers.install()
    AuditHead.objects.update(number=AuditEntry.objects.latest("number").number)
    first = BingoSession.objects.aggregate(day=Min("business_date"))["day"]
    return {
        "first_day": str(first),
        "last_day": str(first + timedelta(days=days - 1)),
        "last_session": BingoSession.objects.latest("id").id,
        "size": {
            "sessions": BingoSession.objects.count(),
            "sales": Sale.objects.count(),
            "transfers": Transfer.objects.count(),
        },
    }
