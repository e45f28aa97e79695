"""Who a request is from, as far as the server's queues care. It gives nobody any rights."""

from dataclasses import dataclass
from enum import Enum, auto

# The key under which a websocket's scope has its `Asker`.
ASKER = "bingohall.asker"


class Standing(Enum):
    STAFF = auto()  # A browser that is signed in or locked, or a program with a token.
    DEVICE = auto()  # A player's paired device.
    STATION = auto()  # A browser that the hall knows, or the server's own PC, with no sign-in.
    GUEST = auto()


@dataclass(frozen=True)
class Asker:
    """Requests with the same `name` take turns as one. A guest's is their address."""

    standing: Standing
    name: str
