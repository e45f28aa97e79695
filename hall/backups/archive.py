"""This module reads and checks a backup file. It does not touch the database."""

import hashlib
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from pydantic import BaseModel

from core.errors import BadInput

FORMAT = 2
UNSEALED_FORMAT = 1
MANIFEST = "manifest.json"
MANIFEST_SUM = "manifest.sha256"
LONGEST_LINE = 256 * 2**20

UNREADABLE = (BadZipFile, zlib.error, EOFError, LookupError, ValueError, RuntimeError, OSError)


class Contents(BaseModel):
    columns: list[str]
    rows: int
    sha256: str


class Manifest(BaseModel):
    format: int
    made_at: datetime
    migrations: list[tuple[str, str]]
    tables: dict[str, Contents]
    key_number: str = ""  # Of the recovery key that sealed it. The first format has none.

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())


def member(table: str) -> str:
    return f"tables/{table}.jsonl"


def too_new() -> BadInput:
    message = "That backup was made by a newer release of Bingo Hall. Upgrade this one first."
    return BadInput("backup_too_new", message, fields={"file": message})


def damaged() -> BadInput:
    message = "That file is damaged, or is not a backup. Nothing was changed. Try an earlier one."
    return BadInput("backup_damaged", message, fields={"file": message})


class Archive:
    """An archive is an open backup, every byte of which has been checked."""

    def __init__(self, zipped: ZipFile) -> None:
        self._zipped = zipped
        text = self._read(MANIFEST)
        if hashlib.sha256(text).hexdigest().encode() != self._read(MANIFEST_SUM):
            raise damaged()
        if json.loads(text)["format"] not in (UNSEALED_FORMAT, FORMAT):
            raise too_new()
        self.manifest = Manifest.model_validate_json(text)
        for name, contents in self.manifest.tables.items():
            self._check(name, contents)

    def rows(self, table: str) -> Iterator[list[Any]]:
        return map(json.loads, self._lines(table))

    def _read(self, name: str) -> bytes:
        with self._zipped.open(name) as file:
            return file.read(LONGEST_LINE)

    def _lines(self, table: str) -> Iterator[bytes]:
        with self._zipped.open(member(table)) as file:
            yield from iter(partial(file.readline, LONGEST_LINE), b"")

    def _check(self, table: str, contents: Contents) -> None:
        digest, rows = hashlib.sha256(), 0
        with self._zipped.open(member(table)) as file:
            while chunk := file.read(2**20):
                digest.update(chunk)
                rows += chunk.count(b"\n")
        if (digest.hexdigest(), rows) != (contents.sha256, contents.rows):
            raise damaged()


@contextmanager
def checked(file: Path | IO[bytes]) -> Iterator[Archive]:
    try:
        zipped = ZipFile(file)
        archive = Archive(zipped)
    except UNREADABLE as error:
        raise damaged() from error
    with zipped:
        yield archive
