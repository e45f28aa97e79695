"""A pair holds some of the hall's figures, and the tally's under the same names."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

from reports.framework import Result, Table
from reports.framework.results import value_of

K = TypeVar("K")


class Pair(NamedTuple):
    what: str
    reported: Mapping[str, int]
    tallied: Mapping[str, int]
    in_cents: bool = True


def column(table: Table, key: str, *name_keys: str) -> Counter[str]:
    """Sum one column for each name in the first column, or in those of `name_keys` together."""
    names = zip(*(table.values(each) for each in name_keys or [table.columns[0].key]), strict=True)
    found: Counter[str] = Counter()
    for name, value in zip(names, table.values(key), strict=True):
        found[" ".join(map(str, name))] += value
    return found


def headlines(result: Result, keys: Iterable[str]) -> dict[str, int]:
    stats = {stat.key: value_of(stat.value) for stat in result.stats}
    return {key: stats[key] for key in keys}


def named(cents: Mapping[K, int], names: Mapping[K, str]) -> Counter[str]:
    found: Counter[str] = Counter()
    for code, each in cents.items():
        found[names[code]] += each
    return found
