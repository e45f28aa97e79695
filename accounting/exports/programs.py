"""Each bookkeeping program is a class, which checks the hall's accounts and writes its own file.

Every description begins with the product's own words, so no user's text can start a formula.
"""

import csv
import io
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from accounting.exports.journals import Journal
from accounting.exports.plans import BookAccount, BookkeepingPlan, title_of

WINDOWS = "cp1252"


def _amount(cents: int) -> str:
    return str(Decimal(cents).scaleb(-2))


def _one_line(text: str) -> str:
    seen = (each if each.isprintable() else " " for each in unicodedata.normalize("NFC", text))
    return " ".join("".join(seen).split())


def _in_windows(text: str) -> str:
    return text.encode(WINDOWS, "ignore").decode(WINDOWS)


def _desktop_text(text: str) -> str:
    """Fit text to a file that cannot escape a quotation mark, and has only Windows' letters.

    Any other letter loses its accent, or becomes a question mark.
    """
    letters = (
        _in_windows(each) or _in_windows(unicodedata.normalize("NFKD", each)) or "?"
        for each in _one_line(text)
    )
    return "".join(letters).replace('"', "'")


def _csv(rows: Iterable[Sequence[str]]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue().encode()


def _desktop_file(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\r\n" for line in lines).encode(WINDOWS)


class Program(ABC):
    key: str
    title: str
    advice: str
    extension = "csv"
    content_type = "text/csv; charset=utf-8"
    most_lines: int | None = None

    @abstractmethod
    def lacks(self, own: BookAccount) -> str:
        """Say what this account needs before the program can take it, if anything."""

    @abstractmethod
    def write(self, journals: Sequence[Journal], plan: BookkeepingPlan) -> bytes:
        """Write journals whose accounts are keys of the plan."""


class QuickBooksOnline(Program):
    key = "quickbooks_online"
    title = "QuickBooks Online"
    advice = "Turn account numbers off in QuickBooks to import it, and choose MM/DD/YYYY dates."

    def lacks(self, own: BookAccount) -> str:
        return "" if own.name else "a name"

    def write(self, journals: Sequence[Journal], plan: BookkeepingPlan) -> bytes:
        rows = [["Journal No.", "Journal Date", "Account Name", "Description", "Debits", "Credits"]]
        for journal in journals:
            for key, cents in journal.debits.items():
                sides = [_amount(cents), ""] if cents > 0 else ["", _amount(-cents)]
                words = _one_line(f"{journal.words} - {title_of(key)}")
                day = f"{journal.day:%m/%d/%Y}"
                rows.append([journal.number, day, plan.own(key).name, words, *sides])
        return _csv(rows)


class QuickBooksDesktop(Program):
    key = "quickbooks_desktop"
    title = "QuickBooks Desktop"
    advice = "Each name must match the company file's exactly. Back that up first."
    extension = "iif"
    content_type = "text/plain; charset=windows-1252"

    def lacks(self, own: BookAccount) -> str:
        if _desktop_text(own.name) != own.name:
            return "a name in English or French letters, with no quotation marks"
        return "" if own.name else "a name"

    def _rows(self, journals: Sequence[Journal], plan: BookkeepingPlan) -> Iterator[list[str]]:
        columns = ["TRNSTYPE", "DATE", "ACCNT", "AMOUNT", "MEMO"]
        yield from (["!TRNS", *columns], ["!SPL", *columns], ["!ENDTRNS"])
        for journal in journals:
            day = f"{journal.day:%m/%d/%Y}"
            for place, (key, cents) in enumerate(journal.debits.items()):
                memo = _desktop_text(f"{journal.number} {journal.words} - {title_of(key)}")
                tag = "SPL" if place else "TRNS"
                yield [tag, "GENERAL JOURNAL", day, plan.own(key).name, _amount(cents), memo]
            yield ["ENDTRNS"]

    def write(self, journals: Sequence[Journal], plan: BookkeepingPlan) -> bytes:
        return _desktop_file("\t".join(row) for row in self._rows(journals, plan))


class Sage50(Program):
    key = "sage_50"
    title = "Sage 50 Canada"
    advice = "Import the file as general journal entries, after a backup."
    extension = "txt"
    content_type = "text/plain; charset=windows-1252"
    longest_comment = 39

    def lacks(self, own: BookAccount) -> str:
        return "" if re.fullmatch(r"[0-9]{4,8}", own.number) else "a number of 4 to 8 digits"

    def write(self, journals: Sequence[Journal], plan: BookkeepingPlan) -> bytes:
        lines = []
        for journal in journals:
            comment = _desktop_text(journal.words)[: self.longest_comment].rstrip()
            lines.append(f'{journal.day:%m-%d-%y},"{journal.number}","{comment}"')
            for key, cents in journal.debits.items():
                lines.append(f"{plan.own(key).number},{_amount(cents)}")
        return _desktop_file(lines)


class Xero(Program):
    key = "xero"
    title = "Xero"
    advice = (
        "Import each file as manual journals. Those cannot reach a bank "
        "account, so give Bank a clearing account."
    )
    most_lines = 299  # Xero takes 300, and the headings may be one of them.

    def lacks(self, own: BookAccount) -> str:
        return "" if own.number else "a number"

    def write(self, journals: Sequence[Journal], plan: BookkeepingPlan) -> bytes:
        rows = [["*Narration", "*Date", "Description", "*AccountCode", "*TaxRate", "*Amount"]]
        for journal in journals:
            # Xero joins lines of one narration and date, so the number keeps journals apart.
            head = [_one_line(f"{journal.number} {journal.words}"), f"{journal.day:%d %b %Y}"]
            rows += [
                [*head, title_of(key), plan.own(key).number, plan.xero_tax_rate, _amount(cents)]
                for key, cents in journal.debits.items()
            ]
        return _csv(rows)


PROGRAMS = {each.key: each for each in (QuickBooksOnline(), QuickBooksDesktop(), Sage50(), Xero())}
