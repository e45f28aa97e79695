"""The robots of a practice hall."""

from demo.practice.presence import presence
from demo.practice.shift import Shift
from demo.robots.cast import are_hired
from floor import live
from hall.selectors.hall import is_practice

_shift: list[Shift] = []


@live.background_loop
def robots() -> float | None:
    if not (is_practice() and are_hired()):
        return None
    if not _shift:
        _shift.append(Shift(presence))
    return _shift[0].work()
