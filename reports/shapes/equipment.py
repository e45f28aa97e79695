from typing import Literal

from core.shapes import Answer


class Equipment(Answer):
    name: str
    state: Literal["good", "info", "bad"]
    detail: str
