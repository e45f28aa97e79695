from typing import Literal

from hall.shapes.base import Answer


class Equipment(Answer):
    name: str
    state: Literal["good", "info", "bad"]
    detail: str
