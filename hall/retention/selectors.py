"""These selectors find the typed text that is older than the hall keeps personal details.

Any reason or remark may name somebody, so all of it is erased. Its columns are those that a backup
seals, which means that a new one is erased without being listed here.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import reduce
from operator import or_
from typing import Any

from django.apps import apps
from django.db.models import BinaryField, DateTimeField, JSONField, Model, Q, QuerySet

from core import clock
from core.audit.models import AuditEntry
from hall.backups import privacy
from hall.details.selectors.hall import the_hall

ERASED = "(erased)"

# In an audit entry's facts and in other JSON, these keys hold typed text or words that quote it.
TYPED_KEYS = ("reason", "remark", "exception", "message", "witness", "text")
# These tables have rules of their own for what they keep.
_OWN_RULES = (
    *("verification_winnerdetails", "sales_excludedperson", "sales_playeraccount"),
    *("floor_stage", "hall_jobrun", "hall_rememberedanswer", "hall_staff"),
)
# Columns that end so are part of the money record.
_KEPT = ("reference", "payee", "seller_name", "merchandise")
# A row of these tables is needed until it has this time.
_OPEN_UNTIL = {"verification_dispute": "ruled_at"}


@dataclass(frozen=True)
class TypedColumn:
    model: type[Model]
    name: str

    @property
    def _field(self) -> Any:
        return self.model._meta.get_field(self.name)

    def rows_before(self, moment: datetime) -> QuerySet[Any]:
        """Return the rows that hold text, and in which nothing has happened since `moment`."""
        times = [each.name for each in self.model._meta.fields if isinstance(each, DateTimeField)]
        if not times:
            return self.model._base_manager.none()
        rows = self.model._base_manager.filter(
            reduce(or_, (Q((f"{t}__lt", moment)) for t in times))
        )
        for time in times:
            rows = rows.exclude(Q((f"{time}__gte", moment)))
        if ended := _OPEN_UNTIL.get(self.model._meta.db_table):
            rows = rows.exclude(Q((ended, None)))
        if self.model is AuditEntry:  # A backup's reason is the program's own word, which it reads.
            rows = rows.exclude(action__startswith="backup.")
        return rows.filter(self._may_hold_text())

    def _may_hold_text(self) -> Q:
        if isinstance(self._field, JSONField):
            holds = f"{self.name}__icontains"
            typed = reduce(or_, (Q((holds, f'{key}": "')) for key in TYPED_KEYS))
            return typed & ~Q((holds, f'"{ERASED}"'))
        if isinstance(self._field, BinaryField):
            return Q((f"{self.name}__gt", b""))
        return Q((f"{self.name}__gt", "")) & ~Q((self.name, ERASED))

    def erased(self, value: Any) -> Any:
        if isinstance(self._field, BinaryField):
            return b""  # A pack with no file is made again, from the records as they now are.
        return _erased_json(value) if isinstance(self._field, JSONField) else ERASED

    def keys_due(self, moment: datetime) -> list[Any]:
        rows = self.rows_before(moment).order_by("pk")
        if not isinstance(self._field, JSONField):
            return list(rows.values_list("pk", flat=True))
        found = rows.values_list("pk", self.name).iterator()
        return [key for key, value in found if self.erased(value) != value]


def _erased_json(value: Any, key: str = "") -> Any:
    if key in ("before", "after"):  # These hold the hall's set-up, such as a policy's text.
        return value
    if isinstance(value, dict):
        return {name: _erased_json(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_erased_json(each, key) for each in value]
    typed = isinstance(value, str) and value and key.rpartition("_")[2] in TYPED_KEYS
    return ERASED if typed else value


def typed_columns() -> Iterator[TypedColumn]:
    for model in apps.get_models():
        table = model._meta.db_table
        sealed = {} if table in _OWN_RULES else privacy.SEALED.get(table, {})
        for field in model._meta.fields:
            holds_words = isinstance(field, JSONField | BinaryField)
            is_typed = field.name in sealed and (holds_words or sealed[field.name] is privacy.TEXT)
            if is_typed and not field.name.endswith(_KEPT):
                yield TypedColumn(model, field.name)


def kept_from() -> datetime:
    return clock.sure_now() - timedelta(days=the_hall().rules.winner_details_days)
