"""These decorators say what to do with another hall's message, and when a hall comes or goes.

A subject declares its own in a `receivers` module.

    @receives("game", Notice, sender="host")
    def follow_notice(received: Received[Notice]) -> None: ...

A handler runs in the command that stores its message. If it raises, its work is undone, the
message is stored as waiting, and it is tried again until it succeeds or a newer one comes.
A hall that was restored from a backup may say less than it has said before.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel

from core.discovery import import_from_every_app
from links.halls import HOST
from links.joining.models import Link

M = TypeVar("M", bound=BaseModel)

Sender = Literal["host", "member"]
# A hall is `gone` once it has left or been revoked, or the host has closed the link.
Change = Literal["joined", "back", "lost", "gone"]
Watcher = Callable[[Link, int, Change], None]


@dataclass(frozen=True)
class Received(Generic[M]):
    link: Link
    hall: int
    topic: str
    message: M


@dataclass(frozen=True)
class Handler:
    shape: type[BaseModel]
    handle: Callable[[Received[Any]], None]


_HANDLERS: dict[tuple[str, Sender], Handler] = {}
_WATCHERS: list[Watcher] = []


def receives(
    kind: str, shape: type[M], *, sender: Sender
) -> Callable[[Callable[[Received[M]], None]], Callable[[Received[M]], None]]:
    """Declare the handler of the topic `kind`, and of every topic `kind:<something>`."""

    def register(handle: Callable[[Received[M]], None]) -> Callable[[Received[M]], None]:
        _HANDLERS[kind, sender] = Handler(shape, handle)
        return handle

    return register


def on_hall_change(watcher: Watcher) -> Watcher:
    """Declare a function to run in the command that records a hall's coming or going.

    A host is told of each member. A member is told of the host, as hall 1.
    """
    _WATCHERS.append(watcher)
    return watcher


@cache
def discover() -> None:
    import_from_every_app("receivers")


def handler_of(topic: str, hall: int) -> Handler | None:
    discover()
    return _HANDLERS.get((topic.partition(":")[0], "host" if hall == HOST else "member"))


def tell_watchers(link: Link, hall: int, change: Change) -> None:
    discover()
    for watcher in _WATCHERS:
        watcher(link, hall, change)
