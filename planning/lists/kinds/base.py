"""A kind of list names its columns, checks each row, and says how the rows are saved."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import ClassVar, NamedTuple

from pydantic import ValidationError

from core.errors import Refusal
from core.searching import letters_of
from core.shapes import bad_input
from core.sheets.columns import Column, Layout
from core.sheets.records import Record
from hall.staff.models import Staff
from planning.lists.shapes import Outcome, PreviewedRow

NAME_COLUMNS = (
    Column(
        "name",
        "Name",
        "full name, nom complet, nom et prenom, employee name, staff name, person, employee, "
        "staff member, staff, volunteer, player name, player, patron, customer, employe, nom",
        about="Or two columns: First name and Last name.",
    ),
    Column("first", "First name", "first, given name, forename, firstname, prenom"),
    Column("middle", "Middle name", "middle"),
    Column("last", "Last name", "last, surname, family name, lastname, nom de famille"),
)


class Checked(NamedTuple):
    """This has what will become of each row, and the write that does it, for a command to call."""

    rows: list[PreviewedRow]
    save: Callable[[], object]


class ListKind(ABC):
    key: ClassVar[str]
    title: ClassVar[str]
    about: ClassVar[str]
    page: ClassVar[str]  # The name of the list's own page.
    shown: ClassVar[tuple[str, ...]]  # The headings of the preview.
    figures: ClassVar[tuple[str, ...]] = ()  # Those of them that are over numbers.

    @abstractmethod
    def layout(self) -> Layout: ...

    @abstractmethod
    def check(self, actor: Staff | None, records: Sequence[Record]) -> Checked:
        """Do all the slow work, and write nothing. The write lock is not held."""

    @abstractmethod
    def state(self) -> object:
        """Return, quickly, something that changes whenever what `check` compares with does."""


def previewed(
    record: Record, cells: Sequence[object], outcome: Outcome, remark: str = ""
) -> PreviewedRow:
    shown = [str(each) for each in cells]
    return PreviewedRow(line=record.line, cells=shown, outcome=outcome, remark=remark)


def outcome_of(held: object, wanted: object) -> Outcome:
    return "new" if held is None else "unchanged" if held == wanted else "changed"


def each_checked(
    records: Sequence[Record], check: Callable[[Record], PreviewedRow]
) -> list[PreviewedRow]:
    rows = []
    for record in records:
        with blamed_on(record):
            rows.append(check(record))
    return rows


@contextmanager
def blamed_on(record: Record) -> Iterator[None]:
    """Put a row's line on what a shape or a service refuses, with the column if it is known."""
    try:
        try:
            yield
        except ValidationError as error:
            raise bad_input(error) from error
    except Refusal as refusal:
        if refusal.status == 403:
            raise
        keys = [key for key in refusal.fields if key in record.habits.headings]
        where = f"check {record.heading(keys[0])}" if keys else "this row cannot be taken"
        raise record.fault(f"{where}. {refusal.message}") from refusal


class Repeats:
    """This refuses a row that names the same thing as an earlier one, and says something else."""

    def __init__(self) -> None:
        self._first: dict[Hashable, Record] = {}

    def check(self, identity: Hashable, name: str, record: Record) -> None:
        first = self._first.setdefault(identity, record)
        if first.cells != record.cells:
            raise record.fault(f"{name} is already on line {first.line}. Keep one of the two.")


def given(facts: Mapping[str, object]) -> dict[str, object]:
    """Leave out what is blank, so that a blank cell never erases what the hall holds."""
    return {key: value for key, value in facts.items() if value not in (None, "")}


def name_key(name: str) -> tuple[str, ...]:
    """Return what two spellings of a name share, whatever their order, case and accents."""
    return tuple(sorted(letters_of(word) for word in name.split()))


def person_named(record: Record) -> str:
    """Return a name with the given name first. Beside a first name, "Nom" is the surname."""
    name, first, last = (record.text(key) for key in ("name", "first", "last"))
    if first and not last and name.casefold().startswith(f"{first.casefold()} "):
        return name
    if first or (last and not name):
        return " ".join(filter(None, (first, record.text("middle"), last or name)))
    if last and last.casefold() not in name.casefold():
        return f"{name} {last}"
    record.require("name")
    surname, comma, given_names = name.partition(",")
    is_suffix = given_names.strip(" .").casefold() in ("jr", "sr", "ii", "iii")
    return f"{given_names.strip()} {surname}".strip() if comma and not is_suffix else name
