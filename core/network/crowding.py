"""This module shares out a limited number of places, so that whoever has most gives one up."""

from collections.abc import Hashable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


class Places(Generic[T]):
    """Each place is held under an owner, such as an address. Only the event loop uses this."""

    def __init__(self) -> None:
        self._owners: dict[T, str] = {}
        self._held: dict[str, dict[T, None]] = {}  # Each owner's, the oldest first.

    def __len__(self) -> int:
        return len(self._owners)

    def __iter__(self) -> Iterator[T]:
        return iter(self._owners)

    def __contains__(self, holder: T) -> bool:
        return holder in self._owners

    def take(self, holder: T, owner: str) -> None:
        self.give_up(holder)
        self._owners[holder] = owner
        self._held.setdefault(owner, {})[holder] = None

    def give_up(self, holder: T) -> None:
        if (owner := self._owners.pop(holder, None)) is not None:
            del self._held[owner][holder]
            if not self._held[owner]:
                del self._held[owner]

    def held_by(self, owner: str) -> int:
        return len(self._held.get(owner, ()))

    def greediest(self) -> tuple[T, int]:
        """Return the oldest holder under the owner who has the most places, and how many."""
        most = max(self._held.values(), key=len)
        return next(iter(most)), len(most)
