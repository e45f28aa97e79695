"""This module frames what the server prints when it is ready, and finds that again in a log."""

from collections.abc import Iterable

_OPENING = "Bingo Hall is running at"
_CLOSING = "Press Ctrl+C to stop."


def framed(url: str, lines: Iterable[str]) -> str:
    return "\n".join([f"{_OPENING} {url}", *lines, "", _CLOSING])


def found_in(log: str) -> str:
    """Return the welcome without its last line, or "" until the log has the whole of it."""
    before, closed, _ = log.partition(_CLOSING)
    _, opened, rest = before.partition(_OPENING)
    return f"{opened}{rest}".strip() if opened and closed else ""
