"""This module turns a table's rows into a backup's lines, and back.

A line is the row with a stand-in for each private value. If there were any, one more item follows,
which holds them, encrypted. So a line can be loaded with the key or without it.
"""

import json
import os
from base64 import b64decode
from collections.abc import Iterator, Sequence
from typing import Any

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCMSIV
from django.db.models import QuerySet

from hall.backups import privacy, tables
from hall.backups.recovery_key import RecoveryKey

NONCE_BYTES = 12
# Values are padded to a multiple of this, so that a name's length does not show.
PADDING = 64

_as_json = json.JSONEncoder(default=tables.encode, separators=(",", ":")).encode


class Sealer:
    """This seals and opens the rows of one table, whose values are in the order of `columns`."""

    def __init__(
        self, key: RecoveryKey, table: tables.Table, columns: Sequence[str] | None = None
    ) -> None:
        fields = tables.columns_of(table)
        self.columns = list(columns or fields)
        self._name = table._meta.db_table
        self._id = str(table._meta.pk.column)
        self._cipher = AESGCMSIV(key.derived("rows"))
        self._stand_ins = privacy.stand_ins(self._name, fields)

    def line(self, values: Sequence[Any]) -> str:
        if not self._stand_ins:
            return _as_json(values)
        row = dict(zip(self.columns, values, strict=True))
        shown = {name: make(row) for name, make in self._stand_ins.items() if row[name]}
        private = {name: row[name] for name in shown if shown[name] != row[name]}
        if not private:
            return _as_json(values)
        text, nonce = _as_json(private).encode(), os.urandom(NONCE_BYTES)
        text += b" " * (-len(text) % PADDING)
        sealed = nonce + self._cipher.encrypt(nonce, text, self._place(row))
        return _as_json([*(row | shown).values(), sealed])

    def opened(self, line: list[Any]) -> list[Any]:
        """Return a line's row with its private values put back.

        Raise ValueError if what is sealed was altered, or belongs to another row.
        """
        if len(line) <= len(self.columns):
            return line
        row, sealed = dict(zip(self.columns, line[:-1], strict=True)), b64decode(line[-1])
        try:
            text = self._cipher.decrypt(
                sealed[:NONCE_BYTES], sealed[NONCE_BYTES:], self._place(row)
            )
        except InvalidTag as error:
            raise ValueError(f"A row of {self._name} cannot be opened.") from error
        return list((row | json.loads(text)).values())

    def _place(self, row: dict[str, Any]) -> bytes:
        return _as_json([self._name, row[self._id]]).encode()


def sealed_lines(key: RecoveryKey, rows: QuerySet[Any]) -> Iterator[tuple[Any, str]]:
    """Yield each row's primary key and its line, which has no line ending."""
    sealer = Sealer(key, rows.model)
    names = [field.attname for field in tables.columns_of(rows.model).values()]
    place = names.index(rows.model._meta.pk.attname)
    for values in rows.values_list(*names).iterator(chunk_size=500):
        yield values[place], sealer.line(values)
