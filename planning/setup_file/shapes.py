"""These shapes describe what a set-up file holds, beyond the plans that the editors save."""

from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from core.shapes import Answer, Input, Name
from games.perms.reader import checksum
from games.perms.rows import MAX_FACES
from games.rules.faces import MAX_FACE_NUMBER, face_fault, unpack
from games.rules.patterns import Drawing
from progressives.rules.plan import PotPlan


class OwnPattern(Input):
    name: Name
    drawing: Drawing


class PotEntry(Input):
    settings: PotPlan
    retired: bool = False


class PermEntry(Input):
    """A face is its number, a colon, and its squares by row: two hexadecimal digits a number."""

    name: Name
    generated: bool
    checksum: str
    faces: Annotated[tuple[str, ...], Field(min_length=1, max_length=MAX_FACES)]

    @cached_property
    def packed(self) -> dict[int, bytes]:
        return dict(map(self._face, self.faces))

    def _face(self, text: str) -> tuple[int, bytes]:
        try:
            digits, squares = text.split(":")
            number, packed = int(digits), bytes.fromhex(squares)
            fault = face_fault(unpack(packed))
        except (ValueError, IndexError, KeyError):
            raise ValueError(f"A face of “{self.name}” cannot be read: {text[:20]}") from None
        if fault or not 0 <= number <= MAX_FACE_NUMBER:
            raise ValueError(f"Face {text[:9].partition(':')[0]} {fault or 'has a bad number'}.")
        return number, packed

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if len({len(face) for face in self.packed.values()}) > 1:
            raise ValueError(f"“{self.name}” mixes Dual Dab and ordinary faces.")
        if checksum(self.packed.items()) != self.checksum:
            raise ValueError(f"The faces of “{self.name}” have been altered since the export.")
        return self


class Imported(Answer):
    hall: str = Field(description="The hall that the file came from.")
    summary: str
    changes: list[str] = Field(description="What it retired, removed or changed.")
    to_do: list[str] = Field(description="What would still spoil a session.")
