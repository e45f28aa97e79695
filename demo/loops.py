"""This background loop keeps a practice hall's robots working."""

from demo.practice.shift import the_shift
from floor.live.loops import background_loop


@background_loop
def robots() -> float | None:
    shift = the_shift()
    return shift.work() if shift else None
