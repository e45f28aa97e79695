"""This module decides who has room on a process's websocket.

Staff always do. Named monitors have seats of their own, and devices and strangers share the rest.
When seats run out, whoever has the most gives one up. A monitor is known by its name and its
address together, so a guest who types its name takes nothing from it.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from django.conf import settings

from core.network.askers import Asker, AskerKind
from core.network.connections import files_allowed
from core.network.crowding import Places
from floor.live.roster import CONSOLE

MONITOR_SEATS = 200
# One PC may drive several displays. Past this many names, the rest count as one monitor.
NAMES_AT_ONE_ADDRESS = 8
ADDRESSES_REMEMBERED = 5000
DEVICE_NAME = re.compile(r"device-\d+")


@dataclass(eq=False)
class Seat:
    turn_out: Callable[[], object]
    paired: bool = False


def _shared_seats() -> int:
    return int(min(settings.MAX_SOCKETS, files_allowed() * 2 // 5))


def _monitor_seats() -> int:
    return min(MONITOR_SEATS, files_allowed() // 20)


class Seats:
    """This keeps a process's seats. Only the event loop calls these methods."""

    def __init__(self) -> None:
        self._monitors: Places[Seat] = Places()
        self._shared: Places[Seat] = Places()
        self._names: dict[str, set[str]] = {}

    def take(self, seat: Seat, asker: Asker, name: str) -> bool:
        """Return whether there is room, having made some if this socket has the better right."""
        if asker.kind is AskerKind.STAFF:
            return True
        seat.paired = asker.kind is AskerKind.DEVICE
        a_device = seat.paired or bool(DEVICE_NAME.fullmatch(name))
        if name and not a_device:
            monitor = self._monitor(asker.name, name)
            if squeeze_in(self._monitors, _monitor_seats(), seat, monitor):
                return True
        return squeeze_in(self._shared, _shared_seats(), seat, asker.name, a_device=a_device)

    def believed_name(self, asker: Asker, name: str) -> str:
        """Return the name to list a socket under, or "" for one that a guest cannot be."""
        if asker.kind in (AskerKind.STAFF, AskerKind.STATION) or not name:
            return name
        if name == CONSOLE:  # A false console would keep auto-call going with no caller.
            return ""
        has_own_place = DEVICE_NAME.fullmatch(name) or self._monitor(asker.name, name) != asker.name
        return name if has_own_place else ""

    def pair(self, seat: Seat, device_id: int) -> None:
        """Count a device whose token is good on its own, and not with the rest of its address."""
        if seat in self._shared:
            seat.paired = True
            self._shared.take(seat, f"device {device_id}")

    def give_up(self, seat: Seat) -> None:
        self._monitors.give_up(seat)
        self._shared.give_up(seat)

    def is_shared(self, seat: Seat) -> bool:
        return seat in self._shared

    def _monitor(self, address: str, name: str) -> str:
        if address not in self._names and len(self._names) >= ADDRESSES_REMEMBERED:
            return address
        names = self._names.setdefault(address, set())
        if len(names) < NAMES_AT_ONE_ADDRESS:
            names.add(name)
        return f"{address} {name}" if name in names else address


def squeeze_in(
    seats: Places[Seat], most: int, seat: Seat, owner: str, *, a_device: bool = False
) -> bool:
    """Seat a socket, and tell whether it got in.

    If the seats are full, it may take one from the owner who holds the most.
    """
    if len(seats) >= most:
        other, held = seats.greediest()
        if held <= seats.held_by(owner) + 1:
            # A device can show its token only once it is in, so any stranger makes way for it.
            if not a_device:
                return False
            strangers = (each for each in (other, *seats) if not each.paired)
            if (stranger := next(strangers, None)) is None:
                return False
            other = stranger
        seats.give_up(other)
        other.turn_out()
    seats.take(seat, owner)
    return True
