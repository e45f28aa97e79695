"""What `core` needs from the hall, which it may not import. `hall/apps.py` fills these in."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, Protocol
from zoneinfo import ZoneInfo

if TYPE_CHECKING:
    from rest_framework.authentication import BaseAuthentication
    from rest_framework.request import Request

    from core.shapes import Approval


class HallDetails(Protocol):
    @property
    def zone(self) -> ZoneInfo: ...

    @property
    def practice(self) -> bool: ...


# Reads the hall's details, or returns None if it is not set up yet.
hall_if_set_up: Callable[[], HallDetails | None]

# The ways to tell who sent an API request, in the order in which they are tried.
authenticators: "Sequence[type[BaseAuthentication]]"

# Checks the PIN of a second person who approves a request, and returns that member of staff.
check_approval: "Callable[[Request, Approval], Any]"

# Counts a refusal inside it as a wrong try from the request's station.
limit_wrong_tries: "Callable[[Request], AbstractContextManager[object]]"

# Lists the audit entries that a restore could not unseal, each with the hash that it then had.
withheld_entries: Callable[[], dict[int, str]]

# Takes a backup just before the tables are migrated.
before_upgrade: Callable[[], None]
