"""These commands install the pattern library, and save the patterns that a hall draws."""

from core.commands import command, note
from core.errors import Refusal
from core.naming import require_room
from core.versions import require_unchanged
from games.models.paper import Pattern
from games.pattern_library import GROUPS
from games.rules.patterns import Drawing
from games.selectors.paper import get_pattern
from games.services.names import new_name, refuse_if_in_a_program
from hall.setup_review import reviewed
from hall.staff.models import Staff

MAX_OWN_PATTERNS = 1_000


@command("patterns.library_installed")
def install_library(*, actor: Staff | None) -> int:
    """Add the library's patterns that the hall lacks, and say how many."""
    taken = {name.casefold() for name in Pattern.objects.values_list("name", flat=True)}
    added = Pattern.objects.bulk_create(
        Pattern(name=name, group=group, drawing=drawing.model_dump(mode="json"))
        for group, drawings in GROUPS.items()
        for name, drawing in drawings.items()
        if name.casefold() not in taken
    )
    note(count=len(added))
    return len(added)


@command("pattern.saved")
@reviewed()
def save_pattern(
    *,
    actor: Staff | None,
    name: str,
    drawing: Drawing,
    pattern_id: int | None = None,
    version: str | None = None,
) -> Pattern:
    """Add a pattern, or redraw one. An open session keeps the ways that it opened with."""
    pattern = Pattern() if pattern_id is None else _own_pattern(pattern_id)
    require_unchanged(version, pattern.version, "this pattern")
    if pattern_id is None:
        require_room(Pattern.objects.filter(group="").count(), MAX_OWN_PATTERNS, "own patterns")
    others = Pattern.objects.exclude(name=pattern.name).values_list("name", flat=True)
    name = new_name(name, "pattern", others)
    if pattern_id is not None and name != pattern.name:
        _refuse_if_in_a_program(pattern)
    pattern.name = name
    pattern.drawing = drawing.model_dump(mode="json")
    pattern.save()
    note(pattern_id=pattern.id, name=pattern.name, drawing=drawing)
    return pattern


@command("pattern.removed")
def remove_pattern(*, actor: Staff | None, pattern_id: int) -> None:
    pattern = _own_pattern(pattern_id)
    _refuse_if_in_a_program(pattern)
    note(pattern_id=pattern.id, name=pattern.name)
    pattern.delete()


def _refuse_if_in_a_program(pattern: Pattern) -> None:
    refuse_if_in_a_program(pattern.name, lambda game: [part.pattern for part in game.parts])


def _own_pattern(pattern_id: int) -> Pattern:
    pattern = get_pattern(pattern_id)
    if pattern.from_library:
        message = f"{pattern.name} is a library pattern. Save a copy under a name of your own."
        raise Refusal("library_pattern", message)
    return pattern
