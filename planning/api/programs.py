"""These routes edit and review programs."""

from core.web import api
from core.web.api import ApiRequest
from games.selectors.programs import program_plans
from hall.staff.roles import MANAGER, STAFF
from planning.selectors import programs as read
from planning.services import programs
from planning.shapes.programs import (
    ProgramChange,
    ProgramDraft,
    ProgramReview,
    ProgramToCheck,
    SavedProgram,
)


@api.get("programs/", *STAFF)
def list_programs(request: ApiRequest) -> list[SavedProgram]:
    """Every program, with its games."""
    return [read.with_version(plan) for plan in program_plans()]


@api.post("programs/", MANAGER, status=201)
def add_program(request: ApiRequest, body: ProgramDraft) -> SavedProgram:
    """Add a program. The sessions that it names play it in place of any for the same days."""
    program = programs.add_program(actor=request.actor, draft=body)
    return read.with_version(program.plan)


@api.get("programs/<slug:code>/", *STAFF)
def get_program(request: ApiRequest, code: str) -> SavedProgram:
    """One program, with the version that a change must quote."""
    return read.with_version(read.get_program(code).plan)


@api.put("programs/<slug:code>/", MANAGER)
def change_program(request: ApiRequest, body: ProgramChange, code: str) -> SavedProgram:
    """Change a program, for sessions opened from now on."""
    program = programs.change_program(actor=request.actor, code=code, change=body)
    return read.with_version(program.plan)


@api.delete("programs/<slug:code>/", MANAGER)
def remove_program(request: ApiRequest, code: str) -> None:
    """Remove a program that no session plays."""
    programs.remove_program(actor=request.actor, code=code)


@api.post("program-reviews/", MANAGER, once=False)
def review_program(request: ApiRequest, body: ProgramToCheck) -> ProgramReview:
    """Find a program's mistakes, cost and break-even attendance, without saving it."""
    return read.review_draft(body, body.code)
