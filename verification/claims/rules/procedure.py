"""What the caller must do next."""

from dataclasses import dataclass
from typing import Literal

from hall.provinces.jurisdictions import Jurisdiction

Step = Literal["call", "ask", "verify", "close"]


@dataclass(frozen=True)
class Position:
    unchecked: int
    valid: int
    asks: int
    sealed: bool
    stopped: bool  # At a count, after a pre-call, or after a reopening: ask before any ball.


def next_step(province: Jurisdiction, at: Position) -> Step:
    if not at.unchecked and not at.valid:
        return "ask" if at.stopped else "call"
    if at.unchecked and (at.sealed or not province.verifies_after_close):
        return "verify"
    return "ask" if at.asks < province.asks_before_close else "close"
