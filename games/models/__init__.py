"""These models store perms, patterns, programs and the games that are played from them."""

from games.models.braille import BrailleCard
from games.models.paper import Face, Pattern, Perm, Printing
from games.models.play import CallEntry, Game, GamePaper, Part
from games.models.programs import Program, ProgramUse, SessionProgram

__all__ = [
    "BrailleCard",
    "CallEntry",
    "Face",
    "Game",
    "GamePaper",
    "Part",
    "Pattern",
    "Perm",
    "Printing",
    "Program",
    "ProgramUse",
    "SessionProgram",
]
