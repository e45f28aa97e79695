"""These are the API's requests and answers for perms, print runs and patterns."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field, field_validator

from core.shapes import Answer, Input, Name
from core.versions import QuotedVersion
from games.perms.paper import COLOURS, MAX_SHEETS
from games.perms.rows import MAX_FACES
from games.rules.faces import MAX_FACE_NUMBER, Squares
from games.rules.odds import BALLS
from games.rules.patterns import Drawing

FaceNumber = Annotated[int, Field(ge=0, le=MAX_FACE_NUMBER)]


class PermToImport(Input):
    name: Name


class PermToGenerate(Input):
    name: Name
    count: Annotated[int, Field(ge=1, le=MAX_FACES)]
    dual: bool = False
    first_number: FaceNumber = 1


class PermFacts(Answer):
    dual: bool
    face_count: int
    first_number: int
    last_number: int
    checksum: str


class PermAnswer(PermFacts):
    id: int
    name: str
    generated: bool
    added_at: datetime


class PermFace(Answer):
    number: int
    squares: Squares = Field(description="25 by row. The centre is empty; Dual Dab squares hold 2.")


class PermPreview(PermFacts):
    layout: str
    faces: list[PermFace] = Field(description="The first and the last.")
    other_lines: list[int] = Field(description="The first lines passed over as not being faces.")
    warnings: list[str]


class ReadingProgress(Answer):
    lines_read: int
    lines: int = Field(description="0 if it is not known.")


class PaperToPrint(Input):
    serial: Annotated[str, Field(pattern=r"^[A-Za-z0-9-]*$", min_length=1, max_length=20)]
    colours: Annotated[list[str], Field(min_length=1, max_length=20, description="One a page.")]
    faces_per_page: Literal[1, 3, 6, 9]
    books: Annotated[int, Field(ge=1, le=MAX_SHEETS)]
    first_number: FaceNumber
    large_print: bool = False

    @field_validator("colours")
    @classmethod
    def _known_colours(cls, colours: list[str]) -> list[str]:
        if not set(colours) <= COLOURS.keys():
            raise ValueError(f"Choose from {', '.join(COLOURS)}.")
        return colours


class PrintingAnswer(Answer):
    id: int
    perm_id: int
    serial: str
    colours: list[str]
    faces_per_page: int
    books: int
    large_print: bool
    first_number: int
    last_number: int
    at: datetime


class DrawingToTry(Input):
    drawing: Drawing


class PatternToSave(DrawingToTry):
    name: Name
    version: QuotedVersion = None


class PatternAnswer(Answer):
    id: int
    name: str
    group: str
    from_library: bool
    version: str
    drawing: Drawing
    ways: list[int] = Field(description="Masks: square row × 5 + column is bit 1 << square.")


class LibraryInstalled(Answer):
    added: int


class OddsQuery(Input):
    calls: Annotated[int, Field(ge=0, le=BALLS)]
    dual: bool = False


class Odds(Answer):
    calls: int
    chance: str = Field(description="A decimal, to twenty significant figures.")
    fraction: str
    in_words: str


class DrawingPreview(Answer):
    ways: list[int]
    fewest_numbers: int
    usual_calls: int = Field(description="The median length of a game with 1,000 faces in play.")
    odds: list[Odds]
    dual_odds: list[Odds]
    same_as: str | None = Field(description="A pattern of the hall's with just the same ways.")
