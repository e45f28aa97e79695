"""This shape is the answer about one piece of equipment."""

from typing import Literal

from core.shapes import Answer


class Equipment(Answer):
    name: str
    state: Literal["good", "info", "bad"]
    detail: str
