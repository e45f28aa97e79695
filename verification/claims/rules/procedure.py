"""This rule says what the caller must do next."""

from dataclasses import dataclass
from typing import Literal

from hall.provinces.jurisdictions import Jurisdiction

Step = Literal["call", "ask", "verify", "close"]


@dataclass(frozen=True)
class Position:
    """A position says how far the caller has come in closing a part."""

    unchecked: int
    valid: int
    asks: int
    sealed: bool
    stopped: bool  # The caller must ask first: at a count, or after a pre-call or a reopening.


def next_step(province: Jurisdiction, at: Position) -> Step:
    if not at.unchecked and not at.valid:
        return "ask" if at.stopped else "call"
    if at.unchecked and (at.sealed or not province.verifies_after_close):
        return "verify"
    return "ask" if at.asks < province.asks_before_close else "close"
