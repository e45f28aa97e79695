"""This module notes where the server last listened, so that the doctor knows where to call."""

import os
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from pydantic import BaseModel

_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class Start(BaseModel, frozen=True):
    host: str
    http_port: int
    https_port: int | None = None
    pid: int = 0

    @property
    def everywhere(self) -> bool:
        return self.host in _LOOPBACK_OF

    @property
    def address(self) -> str:
        """Return the address at which this PC itself reaches the server."""
        return _LOOPBACK_OF.get(self.host, self.host)


of_this_process: Start | None = None


def _file() -> Path:
    return Path(settings.DATA_DIR, "last-start.json")


def note(host: str, http_port: int, https_port: int | None) -> None:
    global of_this_process
    of_this_process = Start(host=host, http_port=http_port, https_port=https_port, pid=os.getpid())
    with suppress(OSError):  # A full disk must not keep the hall from starting.
        _file().write_text(of_this_process.model_dump_json())


def last_start() -> Start | None:
    try:
        return Start.model_validate_json(_file().read_bytes())
    except (OSError, ValueError):
        return None
