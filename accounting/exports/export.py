"""An export is one month's journals, in the hall's own accounts, for one program."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from accounting.exports.journals import Journal, in_files
from accounting.exports.plans import BookkeepingPlan, title_of
from accounting.exports.programs import Program
from core.errors import Refusal
from core.words import listed


class BookFile(NamedTuple):
    name: str
    content: bytes
    lines: int


@dataclass(frozen=True)
class Export:
    month: date
    program: Program
    plan: BookkeepingPlan
    from_ledger: Sequence[Journal]
    signed: bool
    # A signed month has been written again, with accounts that are not the ones it keeps.
    remapped: bool = False

    @cached_property
    def journals(self) -> list[Journal]:
        merged = (journal.merged(self.plan.key_of) for journal in self.from_ledger)
        return [journal for journal in merged if journal.debits]

    @property
    def debits_cents(self) -> int:
        return sum(max(cents, 0) for each in self.journals for cents in each.debits.values())

    @cached_property
    def unmapped(self) -> dict[str, str]:
        """Return what each account that stops the export lacks, such as "a name", by its key."""
        used = sorted({key for journal in self.journals for key in journal.debits}, key=title_of)
        return {key: lack for key in used if (lack := self.program.lacks(self.plan.own(key)))}

    @property
    def problem(self) -> str:
        """Name the unmapped accounts, with one sentence for each thing that is lacking."""
        names: dict[str, list[str]] = {}
        for key, lack in self.unmapped.items():
            names.setdefault(lack, []).append(f"“{title_of(key)}”")
        return " ".join(f"Give {listed(each)} {lack}." for lack, each in names.items())

    @property
    def stem(self) -> str:
        state = "-remapped" if self.remapped else "" if self.signed else "-unsigned"
        return f"bingo-{self.month:%Y-%m}-{self.program.key.replace('_', '-')}{state}"

    def files(self) -> list[BookFile]:
        if self.unmapped:
            message = f"The file for {self.program.title} cannot be made yet. {self.problem}"
            raise Refusal("unmapped_account", message, accounts=list(self.unmapped))
        parts = in_files(self.journals, self.program.most_lines)
        files = []
        for place, journals in enumerate(parts, 1):
            which = f"-{place}-of-{len(parts)}" if len(parts) > 1 else ""
            name = f"{self.stem}{which}.{self.program.extension}"
            lines = sum(len(journal.debits) for journal in journals)
            files.append(BookFile(name, self.program.write(journals, self.plan), lines))
        return files

    def files_to_send(self) -> list[BookFile]:
        """Return the files, or refuse a month that has none."""
        if not self.journals:
            raise Refusal("nothing_to_export", f"No money moved in {self.month:%B %Y}.")
        return self.files()
