"""These commands add, change and remove programs."""

from collections.abc import Collection, Iterable
from dataclasses import asdict

from core.commands import command, note
from core.errors import BadInput, Refusal
from core.naming import require_room, require_unused
from core.versions import require_unchanged
from core.words import listed
from games.models import Program
from games.plans import ProgramPlan
from games.selectors.programs import programs_to_come
from games.services.linking import follow_links
from games.services.programs import save_program
from hall.setup_review import reviewed
from hall.staff.models import Staff
from planning.rules.hall_setup import Finding
from planning.rules.link_checks import OFF_LINK_TERMS
from planning.rules.program_checks import check_program
from planning.selectors.programs import (
    get_program,
    plan_from,
    setup_for,
    with_version,
)
from planning.services.additions import make_additions, put_on_sale
from planning.shapes.programs import ProgramChange, ProgramDraft
from sessions.models import SessionType

MAX_PROGRAMS = 100


def require_sound(plan: ProgramPlan, but: Collection[str] = ()) -> None:
    found = check_program(plan, setup_for([plan], plan.when.starts_on))
    refuse_errors(each for each in found if each.code not in but)


def refuse_errors(found: Iterable[Finding]) -> None:
    if errors := [asdict(each) for each in found if each.level == "error"]:
        raise BadInput("program_mistake", errors[0]["message"], findings=errors)


def _save(actor: Staff | None, draft: ProgramDraft, code: str | None) -> Program:
    games, prices_cents = make_additions(actor, draft, draft.games)
    plan = plan_from(draft.model_copy(update={"games": games}), code)
    if prices_cents and not plan.session_types:
        raise BadInput.at("session_types", "Tick a session, so that the new products have a price.")
    for session_type in plan.session_types if prices_cents else ():
        put_on_sale(actor, prices_cents, session_type, plan.when.starts_on)
    others = list(Program.objects.exclude(code=plan.code).values_list("name", flat=True))
    require_unused(plan.name, "program", others)
    require_room(len(others), MAX_PROGRAMS, "programs")
    require_sound(plan, but={OFF_LINK_TERMS})
    program = save_program(actor=actor, plan=plan)
    follow_links()
    program.refresh_from_db()
    return program


@command("setup.program_added")
@reviewed()
def add_program(*, actor: Staff | None, draft: ProgramDraft) -> Program:
    return _save(actor, draft, None)


@command("setup.program_changed")
@reviewed()
def change_program(*, actor: Staff | None, code: str, change: ProgramChange) -> Program:
    present = with_version(get_program(code).plan)
    require_unchanged(change.version, present.version, f"“{present.name}”")
    return _save(actor, change, code)


@command("setup.program_removed")
def remove_program(*, actor: Staff | None, code: str) -> None:
    program = get_program(code)
    [plan] = [each for each in programs_to_come() if each.code == code]
    playing = SessionType.objects.filter(code__in=plan.session_types)
    if names := list(playing.values_list("name", flat=True)):
        raise Refusal(
            "in_use",
            f"“{program.name}” cannot be removed: it is played at {listed(names)}. "
            "Untick those sessions, or give them another program, first.",
        )
    note(program=program.plan)
    program.delete()
