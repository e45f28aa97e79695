"""These classes say who sent a request, to choose its queue. They give nobody any rights."""

from dataclasses import dataclass
from enum import Enum, auto

# A websocket's scope holds its `Asker` under this key.
ASKER = "bingohall.asker"


class AskerKind(Enum):
    STAFF = auto()  # A browser that is signed in or locked, or a program with a token.
    DEVICE = auto()  # A player's paired device.
    STATION = auto()  # A browser that the hall knows, or the server's own PC, with no sign-in.
    GUEST = auto()


@dataclass(frozen=True)
class Asker:
    """Requests with the same `name` take turns as one asker. A guest's name is their address."""

    kind: AskerKind
    name: str
