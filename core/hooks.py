"""These hooks give `core` what it needs from `hall`, which it may not import.

`hall/apps.py` fills them in.
"""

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


# This reads the hall's details, or returns None if it is not set up yet.
hall_if_set_up: Callable[[], HallDetails | None]

# These tell who sent an API request, and are tried in this order.
authenticators: "Sequence[type[BaseAuthentication]]"

# This checks the PIN of a second person who approves a request, and returns that person.
check_approval: "Callable[[Request, Approval], Any]"

# This counts a refusal inside it as a wrong try from the request's station.
limit_wrong_tries: "Callable[[Request], AbstractContextManager[object]]"

# This lists the audit entries that a restore could not unseal, each with the hash it then had.
withheld_entries: Callable[[], dict[int, str]]

# This takes a backup just before the tables are migrated.
before_upgrade: Callable[[], None]
