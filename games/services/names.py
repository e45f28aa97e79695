"""These checks guard the names of perms and patterns.

Programs refer to both by name, so each name must be printable and stand for only one.
"""

from collections.abc import Callable, Iterable

from core.errors import BadInput, Refusal
from core.naming import require_unused
from games.models.programs import Program
from games.plans import GamePlan

MAX_NAME_LENGTH = 60


def new_name(name: str, what: str, taken: Iterable[str]) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME_LENGTH or not name.isprintable():
        raise BadInput.at("name", f"Give the {what} a name of up to {MAX_NAME_LENGTH} characters.")
    require_unused(name, what, taken)
    return name


def refuse_if_in_a_program(name: str, names_in: Callable[[GamePlan], Iterable[str]]) -> None:
    for program in Program.objects.all():
        for game in program.game_plans:
            if name in names_in(game):
                raise Refusal(
                    "in_use",
                    f"{name} is used by {game.name}, in the program “{program.name}”. "
                    "Change the program first.",
                )
