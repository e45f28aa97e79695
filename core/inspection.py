"""This module runs the checks of `bingohall audit`, which apps declare in `inspections` modules."""

from collections.abc import Callable, Iterator

from core.database.reading import consistent_read
from core.discovery import import_from_every_app

Inspection = Callable[[], Iterator[str]]

_INSPECTIONS: list[Inspection] = []


def inspection(check: Inspection) -> Inspection:
    """Register a function that yields one sentence for each fault, naming the record."""
    _INSPECTIONS.append(check)
    return check


def find_faults() -> list[str]:
    import_from_every_app("inspections")
    with consistent_read():
        return [fault for check in _INSPECTIONS for fault in check()]
