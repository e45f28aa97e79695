"""This module asks "are you sure?" before a write that is allowed, but may be a typing slip."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from core.errors import Refusal
from core.versions import version_of

HEADER = "Confirmed"

_confirmed: ContextVar[frozenset[str] | None] = ContextVar("confirmed", default=None)
_gathered: ContextVar[list[str] | None] = ContextVar("gathered", default=None)


@contextmanager
def asking(header: str | None) -> Iterator[None]:
    """Put questions to a sender who can answer them, which the header's presence shows."""
    confirmed = None if header is None else frozenset(header.replace(",", " ").split())
    token = _confirmed.set(confirmed)
    try:
        yield
    finally:
        _confirmed.reset(token)


@contextmanager
def gathering() -> Iterator[list[str]]:
    """Collect the block's questions as sentences, so that many can be put as one."""
    said: list[str] = []
    token = _gathered.set(said)
    try:
        yield said
    finally:
        _gathered.reset(token)


def ask(message: str, *, lines: Sequence[str] = (), yes: str = "Yes, that is right") -> None:
    """Return if the sender has agreed to these very words, or cannot be asked; otherwise refuse.

    The words identify the question, so it is asked again if the figures in it have changed.
    """
    if (said := _gathered.get()) is not None:
        said += [message, *lines]
        return
    confirmed, question = _confirmed.get(), version_of(message, list(lines))
    if confirmed is not None and question not in confirmed:
        raise Refusal("confirmation_needed", message, question=question, lines=list(lines), yes=yes)
