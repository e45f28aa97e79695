"""This module gives the hall its name on the local network, such as bingo-4821.local.

The number is drawn once and kept. Two halls that both wanted "bingo" could swap names after a power
cut, and each would then feed the other's monitors.
"""

import secrets
from dataclasses import dataclass

from django.conf import settings
from filelock import FileLock

OFF = "off"


@dataclass(frozen=True)
class Announcement:
    """This says how the name stands. It leads to `addresses`, unless there is a `fault`."""

    name: str
    addresses: tuple[str, ...] = ()
    fault: str = ""


# The server keeps this up to date, if it announces a name.
announcement: Announcement | None = None


def network_name() -> str:
    """Return the name, or "" if the hall has none."""
    # A container's announcements reach no station, and a proxy has names of its own.
    if settings.NETWORK_NAME == OFF or settings.IN_CONTAINER or settings.HTTPS:
        return ""
    label = settings.NETWORK_NAME or f"bingo-{_number()}"
    return f"practice-{label}.local" if settings.PRACTICE else f"{label}.local"


def _number() -> str:
    file = settings.DATA_DIR / "network-number"
    with FileLock(file.with_suffix(".lock")):
        kept: str = file.read_text("ascii", "replace").strip() if file.exists() else ""
        if not kept.isdecimal():
            kept = str(1000 + secrets.randbelow(9000))
            file.write_text(kept)
    return kept
