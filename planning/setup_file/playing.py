"""These sections of the file say what is played, and on what paper."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from core.errors import BadInput
from games.models import Pattern, Perm, Program
from games.plans import ProgramPlan
from games.selectors.programs import program_plans
from games.services.linking import follow_links
from games.services.patterns import MAX_OWN_PATTERNS, install_library, save_pattern
from games.services.perms import MAX_PERMS, add_faces
from games.services.programs import save_program
from hall.staff.models import Staff
from planning.rules.link_checks import LINK_LEFT, OFF_LINK_TERMS
from planning.rules.prize_checks import PATTERN_TWICE
from planning.rules.share_checks import SHARES_OVER_SALES
from planning.selectors.catalogue import plans_of
from planning.services.programs import MAX_PROGRAMS, require_sound
from planning.setup_file.section import Section
from planning.setup_file.shapes import OwnPattern, PermEntry, PotEntry
from progressives.models import Pot
from progressives.services.pots import retire_pot, save_pot

# Older releases let a pot's change leave these in a program, and what a hall exported must always
# import. They are listed first, and no session opens on such a program.
MISTAKES_BY_POTS = {
    "impossible_count",
    "must_go_missing",
    "pot_in_mock_game",
    "pot_on_two_parts",
    "wilds_in_counted_game",
    "wrong_kind_of_pot",
}


def _load_patterns(actor: Staff | None, patterns: Sequence[OwnPattern]) -> None:
    for each in patterns:
        held = Pattern.objects.filter(name=each.name).first()
        if held is None or held.drawing != each.drawing.model_dump(mode="json"):
            pattern_id = held.id if held else None
            save_pattern(actor=actor, name=each.name, drawing=each.drawing, pattern_id=pattern_id)
    install_library(actor=actor)


def _perms() -> list[PermEntry]:
    return [
        PermEntry.model_construct(
            name=perm.name,
            generated=perm.generated,
            checksum=perm.checksum,
            faces=tuple(
                f"{number}:{bytes(packed).hex()}"
                for number, packed in perm.faces.order_by("number").values_list("number", "packed")
            ),
        )
        for perm in Perm.objects.all()
    ]


def _load_perms(actor: Staff | None, perms: Sequence[PermEntry]) -> None:
    for each in perms:
        held = Perm.objects.filter(name=each.name).first()
        if held is None:
            add_faces(actor=actor, name=each.name, faces=each.packed, generated=each.generated)
        elif held.checksum != each.checksum:
            message = f"This hall already has a perm “{each.name}”, with other faces."
            raise BadInput("bad_input", f"{message} Remove it first, if it was never played.")


def _load_pots(actor: Staff | None, entries: Sequence[PotEntry]) -> None:
    """Load the pots' settings, and retire any pot that the file lacks.

    Money is not part of the set-up, so each pot keeps its own.
    """
    for entry in entries:
        save_pot(actor=actor, plan=entry.settings)
    running = {entry.settings.code for entry in entries if not entry.retired}
    for pot in Pot.objects.all():
        if pot.retired == (pot.code in running) and not pot.plan.winning.of_side_game:
            retire_pot(actor=actor, code=pot.code, retired=not pot.retired)


def _load_programs(actor: Staff | None, plans: Sequence[ProgramPlan]) -> None:
    uses = Counter((code, plan.when) for plan in plans for code in set(plan.session_types))
    for (code, _), count in uses.items():
        if count > 1:
            raise BadInput(
                "bad_input", f"The session “{code}” has more than one program for the same days."
            )
    Program.objects.all().delete()
    for plan in plans:
        # A program that is over may clash with another, and the hall's own export must import.
        allowed = {"programs_clash", PATTERN_TWICE, SHARES_OVER_SALES, LINK_LEFT, OFF_LINK_TERMS}
        require_sound(plan, but=MISTAKES_BY_POTS | allowed)
        save_program(actor=actor, plan=plan)


PATTERNS = Section(
    "patterns",
    Annotated[list[OwnPattern], Field(max_length=MAX_OWN_PATTERNS)],
    lambda: plans_of(OwnPattern, Pattern.objects.filter(group="")),
    _load_patterns,
    key=lambda each: each.name,
)
PERMS = Section(
    "perms",
    Annotated[list[PermEntry], Field(max_length=MAX_PERMS)],
    _perms,
    _load_perms,
    key=lambda each: each.name,
)
POTS = Section(
    "pots",
    Annotated[list[PotEntry], Field(max_length=200)],
    lambda: [PotEntry(settings=pot.plan, retired=pot.retired) for pot in Pot.objects.all()],
    _load_pots,
    key=lambda each: each.settings.code,
)
PROGRAMS = Section(
    "programs",
    Annotated[list[ProgramPlan], Field(max_length=MAX_PROGRAMS)],
    program_plans,
    _load_programs,
    key=lambda plan: plan.code,
    tidy=lambda actor, plans: follow_links(),
)
