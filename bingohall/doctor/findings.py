"""A finding is what one check saw, and what to do about it."""

from dataclasses import dataclass
from typing import Literal

WORDS = {"good": "OK", "warn": "Warning", "bad": "Fault"}


@dataclass(frozen=True)
class Finding:
    subject: str
    state: Literal["good", "warn", "bad"]
    detail: str
    mend: str = ""

    @property
    def verdict(self) -> str:
        return WORDS[self.state]
