"""These selectors find what people and things used to be called, from the audit trail."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from core.audit.models import AuditEntry
from hall.details.selectors.hall import the_hall
from hall.staff.models import Staff

Facts = dict[str, Any]
# A name may also be given as one step of these commands.
_SETTING_UP = (
    "hall.set_up",
    "setup.imported",
    "setup.sample_loaded",
    "practice.moved_in",
    "list.imported",
)
HALL = "hall"


class _Naming(NamedTuple):
    entry: int
    at: datetime
    name: str


def joined(names: Iterable[str]) -> str:
    """Return one label for names given earliest first, such as "Big Book (was Book)"."""
    latest, *earlier = dict.fromkeys(reversed(list(names)))
    return f"{latest} (was {', '.join(earlier)})" if earlier else latest


def _steps(facts: Facts) -> Iterator[Facts]:
    for step in facts.get("steps", ()):
        yield from _steps(step)
    yield facts


class PastNames:
    """This finds the names of one kind of thing, by key, at any point in the audit trail.

    `readers` has a function for each action that gives a name, which returns the key and the name.
    `within` lists other commands that take those actions as steps.
    """

    def __init__(
        self,
        today: Mapping[Any, str],
        readers: Mapping[str, Callable[[Facts], tuple[Any, str | None]]],
        within: Iterable[str] = (),
    ) -> None:
        self.today = today
        self._given: defaultdict[Any, list[_Naming]] = defaultdict(list)
        entries = AuditEntry.objects.filter(action__in=[*readers, *within, *_SETTING_UP])
        # They are sorted in Python, because SQLite would walk the whole trail to order them.
        found = entries.order_by().values_list("number", "at", "action", "facts")
        for number, at, action, facts in sorted(found, key=lambda entry: entry[0]):
            for step in _steps(facts | {"action": action}):
                if read := readers.get(step["action"]):
                    key, name = read(step)
                    self._given[key] += [_Naming(number, at, name)] if name else []
        self._entries = sorted({0, *(n.entry for each in self._given.values() for n in each)})

    def _latest(self, key: Any, has_happened: Callable[[_Naming], bool]) -> str:
        given = self._given.get(key, [])
        if all(map(has_happened, given)):
            return self.today.get(key, "")
        return next(filter(has_happened, reversed(given)), given[0]).name

    def at_entry(self, key: Any, entry: int | None) -> str:
        """Return the name at an audit entry.

        With no entry, as for an unclosed session, it is today's.
        """
        return self._latest(key, lambda naming: entry is None or naming.entry <= entry)

    def at_entries(self, key: Any, entries: list[int | None]) -> list[str]:
        # Nearly everything has only ever had one name, and a year has a thousand closes.
        renamed = len({each.name for each in self._given.get(key, [])}) > 1
        return [self.at_entry(key, entry) for entry in (entries if renamed else entries[:1])]

    def before(self, key: Any, moment: datetime) -> str:
        return self._latest(key, lambda naming: naming.at < moment)

    def at_moment(self, key: Any, moment: datetime) -> str:
        return self._latest(key, lambda naming: naming.at <= moment)

    def all_at_entry(self, entry: int | None) -> dict[Any, str]:
        return {key: self.at_entry(key, entry) for key in self.today}

    def last_naming(self, entry: int) -> int:
        """Return the last entry up to this one that gave a name. Both have the same names."""
        return self._entries[bisect_right(self._entries, entry) - 1]

    def all_ever(self) -> dict[Any, str]:
        return {
            key: joined([*(each.name for each in self._given.get(key, [])), name])
            for key, name in self.today.items()
        }


def past_staff_names() -> PastNames:
    """Return the past names of the staff, keyed by id."""
    staff = list(Staff.objects.values_list("id", "username", "name"))
    ids = {username: key for key, username, _ in staff}
    return PastNames(
        {key: name for key, _, name in staff},
        {
            "staff.added": lambda facts: (ids.get(facts["username"]), facts["name"]),
            "staff.changed": lambda facts: (
                ids.get(facts["username"]),
                facts["changed"].get("name"),
            ),
        },
    )


def past_hall_names() -> PastNames:
    """Return the past names of the hall, under the one key `HALL`."""
    return PastNames(
        {HALL: the_hall().name},
        {
            "hall.founded": lambda facts: (HALL, facts["name"]),
            "hall.details_changed": lambda facts: (HALL, facts["details"]["name"]),
        },
    )
