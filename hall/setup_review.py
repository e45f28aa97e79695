"""This module sends every edit of the set-up through one review, whichever app makes it.

The review reads prices, programs and pots together, so it lives in an app above them all. That app
registers it here, from a module named `reviews`.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from datetime import date
from functools import cache, wraps
from typing import ParamSpec, Protocol, TypeVar

from core.discovery import import_from_every_app

P = ParamSpec("P")
R = TypeVar("R")


class Reviewer(Protocol):
    def reviewing(self, field: str) -> AbstractContextManager[None]:
        """Compare the set-up before and after the block, then refuse, ask or let it pass."""

    def require_playable(self, session_type: str, day: date) -> None:
        """Refuse if that session's program has a mistake, at that day's prices."""


_reviewers: list[Reviewer] = []
_under_review: ContextVar[bool] = ContextVar("under_review", default=False)


def register_reviewer(reviewer: Reviewer) -> None:
    _reviewers.append(reviewer)


@cache
def the_reviewer() -> Reviewer:
    import_from_every_app("reviews")
    [reviewer] = _reviewers
    return reviewer


@contextmanager
def as_one_edit() -> Iterator[None]:
    """Skip the review of each edit in the block, because the calling code judges them together."""
    token = _under_review.set(True)
    try:
        yield
    finally:
        _under_review.reset(token)


def reviewed(*, field: str = "") -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Review a service's edit. Put it under `@command`, so that a refusal undoes the edit.

    `field` names the part of the request to blame if the edit would break a program.
    """

    def decorate(service: Callable[P, R]) -> Callable[P, R]:
        @wraps(service)
        def run(*args: P.args, **kwargs: P.kwargs) -> R:
            if _under_review.get():
                return service(*args, **kwargs)
            with as_one_edit(), the_reviewer().reviewing(field):
                return service(*args, **kwargs)

        return run

    return decorate
