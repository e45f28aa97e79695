"""These are the balanced journals that every program's file is written from."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date


@dataclass(frozen=True)
class Journal:
    """`debits` holds each account's debits less its credits, in cents. They add up to zero."""

    number: str
    day: date
    words: str
    debits: Mapping[str, int]

    def merged(self, key_of: Callable[[str], str]) -> "Journal":
        """Add up the accounts that share a key, and drop those that come to nothing."""
        sums: Counter[str] = Counter()
        for account, cents in self.debits.items():
            sums[key_of(account)] += cents
        lines = sorted(sums.items(), key=lambda line: (line[1] < 0, line[0]))
        return replace(self, debits={key: cents for key, cents in lines if cents})

    def _pairs(self) -> Iterator[tuple[str, str, int]]:
        """Yield the journal as amounts that each debit one account and credit another."""
        credits = deque((key, -cents) for key, cents in self.debits.items() if cents < 0)
        for debit, left in self.debits.items():
            while left > 0:
                credit, held = credits.popleft()
                cents = min(left, held)
                yield debit, credit, cents
                left -= cents
                if held > cents:
                    credits.appendleft((credit, held - cents))

    def cut(self, most_lines: int) -> list["Journal"]:
        """Cut a journal that is too long for one file into journals that each balance."""
        if len(self.debits) <= most_lines:
            return [self]
        pieces: list[Counter[str]] = [Counter()]
        for debit, credit, cents in self._pairs():
            if len(pieces[-1].keys() | {debit, credit}) > most_lines:
                pieces.append(Counter())
            pieces[-1].update({debit: cents, credit: -cents})
        return [
            replace(self, number=f"{self.number}/{place}", debits=piece)
            for place, piece in enumerate(pieces, 1)
        ]


def in_files(journals: Iterable[Journal], most_lines: int | None) -> list[list[Journal]]:
    """Share the journals among as many files as they need. No journal spans two."""
    files: list[list[Journal]] = []
    lines = 0
    for whole in journals:
        for journal in whole.cut(most_lines) if most_lines else [whole]:
            lines += len(journal.debits)
            if not files or (most_lines and lines > most_lines):
                files.append([])
                lines = len(journal.debits)
            files[-1].append(journal)
    return files
