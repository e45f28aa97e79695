"""This module logs faults in files, so that the log outlives a rollback or a lost database.

It holds the kind of error and where in the code it arose, never its message or a request's
contents, which could name a player.
"""

import json
import logging
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from traceback import walk_tb
from typing import NamedTuple

from django.conf import settings

from core import clock

MOST_BYTES_A_DAY = 200_000
KEPT_FOR = timedelta(days=400)
WATCHED_LOGGERS = ("django.request", "core.web", "floor", "devices", "turbo", "links")


class Fault(NamedTuple):
    at: datetime
    kind: str
    what: str
    cause: str


def _file_for(moment: datetime) -> Path:
    return Path(settings.DATA_DIR, "faults", f"{moment.astimezone(UTC):%Y-%m-%d}.jsonl")


def _cause(error: BaseException) -> str:
    places = [
        f" in {module}, line {line}"
        for frame, line in walk_tb(error.__traceback__)
        if (module := frame.f_globals.get("__name__", "")).partition(".")[0] in settings.HALL_APPS
    ]
    return type(error).__name__ + "".join(places[-1:])


def record_fault(kind: str, what: str, error: BaseException) -> None:
    """Log a fault, whose `kind` is "job", "printer" or "server".

    A failure to write is ignored, so that a full disk does not cause a second error.
    """
    now = clock.now()
    path = _file_for(now)
    with suppress(OSError):
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            for old in path.parent.glob("*.jsonl"):
                if old.name < _file_for(now - KEPT_FOR).name:
                    old.unlink()
        with path.open("a", encoding="ascii") as log:
            if log.tell() < MOST_BYTES_A_DAY:
                log.write(json.dumps([now.isoformat(), kind, what[:200], _cause(error)]) + "\n")


def faults_between(start: datetime, end: datetime) -> Iterator[Fault]:
    first, last = _file_for(start), _file_for(end)
    for path in sorted(first.parent.glob("*.jsonl")):
        if first.name <= path.name <= last.name:
            for line in path.read_bytes().splitlines():
                with suppress(ValueError, TypeError):  # A line that a power cut left unfinished.
                    at, *facts = json.loads(line)
                    fault = Fault(datetime.fromisoformat(at), *facts)
                    if start <= fault.at <= end:
                        yield fault


class FaultHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        if error is None:
            return
        if record.name == "django.request":
            match = getattr(getattr(record, "request", None), "resolver_match", None)
            what = f"The page /{match.route} failed" if match else "A page failed"
        else:
            what = str(record.msg).replace("%s", "A task")
        record_fault("server", what, error)


_handler = FaultHandler(logging.ERROR)


def watch_for_faults() -> None:
    for name in WATCHED_LOGGERS:
        logging.getLogger(name).addHandler(_handler)
