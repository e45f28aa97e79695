"""These rules decide which pictures are live, and which call a correction is about."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from core.errors import Refusal, TooFast
from games.rules.record import Entry

# A picture older than this is not live. The monitors keep to the same figure.
LIVE_SECONDS = 1.0
LOSS_REMEMBERED_SECONDS = 4 * 3600
MOST_A_SECOND = 20
SENDERS_REMEMBERED = 16

Status = Literal["off", "live", "stopped"]


@dataclass(frozen=True, eq=False)
class Picture:
    jpeg: bytes
    sender: str
    at: float  # By this process's steady clock.


def status_of(newest: Picture | None, now: float) -> Status:
    if newest is None or now - newest.at > LOSS_REMEMBERED_SECONDS:
        return "off"
    return "live" if now - newest.at <= LIVE_SECONDS else "stopped"


class Intake:
    """This admits pictures from one sender at a time, and notices when a sender has frozen."""

    def __init__(self) -> None:
        self._arrivals: deque[float] = deque(maxlen=MOST_A_SECOND)
        self._last_from: dict[str, bytes] = {}

    def require_room(self, picture: Picture, newest: Picture | None) -> None:
        if newest and newest.sender != picture.sender and status_of(newest, picture.at) == "live":
            raise Refusal("camera_in_use", "Another window or station is sending its camera.")
        if len(self._arrivals) == MOST_A_SECOND and picture.at - self._arrivals[0] < 1:
            raise TooFast("too_fast", f"Send at most {MOST_A_SECOND} pictures a second.")
        self._arrivals.append(picture.at)

    def is_moving(self, picture: Picture) -> bool:
        """Tell whether a picture differs from its sender's last.

        A sensor's noise sees to that even when the ball is at rest, so a repeat means that the
        camera has hung, or that a capture stick has lost its signal. A first one proves nothing.
        """
        last = self._last_from.pop(picture.sender, picture.jpeg)
        self._last_from[picture.sender] = picture.jpeg
        if len(self._last_from) > SENDERS_REMEMBERED:
            del self._last_from[next(iter(self._last_from))]
        return last != picture.jpeg


def calls_behind(log: Iterable[Entry]) -> list[int | None]:
    """Return, for each line of a call log, the place of the call that it is or that it corrects.

    A missed ball was never called, so it has none.
    """
    called_at: dict[int, int | None] = {}
    places = []
    for place, entry in enumerate(log):
        behind = place if entry.action == "call" else called_at.pop(entry.ball, None)
        if entry.action == "call":
            called_at[entry.ball] = behind
        elif entry.action == "replace" and entry.other:
            called_at[entry.other] = behind
        places.append(behind)
    return places
