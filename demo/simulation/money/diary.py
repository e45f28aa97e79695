"""The diary divides the tally's books by day and session, as statements and journals need."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from typing import NamedTuple


class Page(NamedTuple):
    day: date
    session_id: int | None
    books: Counter[str]


class Diary:
    """Whatever is booked belongs to the session in hand, unless it is set apart."""

    def __init__(self, books: Counter[str]) -> None:
        self._books, self._written = books, books.copy()
        self._pages: list[Page] = []
        self._heading: tuple[date, int | None] = (date.min, None)

    def turn_to(self, day: date, session_id: int | None) -> None:
        since = self._books.copy()
        since.subtract(self._written)
        if any(since.values()):
            self._pages.append(Page(*self._heading, since))
        self._written, self._heading = self._books.copy(), (day, session_id)

    @contextmanager
    def apart(self, day: date, session_id: int | None = None) -> Iterator[None]:
        back = self._heading
        self.turn_to(day, session_id)
        yield
        self.turn_to(*back)

    @property
    def pages(self) -> list[Page]:
        self.turn_to(*self._heading)
        return self._pages


def by_kind(pages: Iterable[Page]) -> Counter[str]:
    """Add up these pages by kind of account."""
    sums: Counter[str] = Counter()
    for page in pages:
        for account, cents in page.books.items():
            sums[account.partition(":")[0]] += cents
    return sums
