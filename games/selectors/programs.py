"""These selectors read programs as plans: the hall's, and a session's own copy."""

from django.db.models import QuerySet

from core.prepared import prepared, prepared_values
from games.models import Program, SessionProgram
from games.models.programs import ProgramUse
from games.plans import GamePlan, ProgramPlan
from games.rules.calendar import program_on, still_played
from sessions.models import BingoSession
from sessions.selectors.schedule import business_date_now


@prepared
def _programs() -> QuerySet[Program]:
    return Program.objects.order_by("id")


@prepared_values
def _uses() -> QuerySet[ProgramUse, tuple[int, str]]:
    uses = ProgramUse.objects.order_by("session_type_id")
    return uses.values_list("program_id", "session_type__code")


def program_plans() -> list[ProgramPlan]:
    uses = _uses()
    return [
        program.plan_at(code for program_id, code in uses if program_id == program.id)
        for program in _programs()
    ]


def programs_to_come() -> list[ProgramPlan]:
    """Return every program, with only the types of session that may yet play it."""
    return still_played(program_plans(), business_date_now())


def program_due(session: BingoSession) -> ProgramPlan | None:
    """Return the program for this session's date, with only the paper that the session sells."""
    program = program_on(program_plans(), session.session_type.code, session.business_date)
    if program is None:
        return None
    sold = set(session.offers.values_list("code", flat=True))
    games = [
        game.model_copy(update={"papers": papers})
        for game in program.games
        if (papers := tuple(paper for paper in game.papers if paper.product in sold))
    ]
    return program.model_copy(update={"games": tuple(games)})


def games_planned_for(session: BingoSession) -> list[GamePlan]:
    """Return the plans of an opened session's games, as amended."""
    if copy := SessionProgram.objects.filter(session=session).first():
        return copy.game_plans
    # A session that was open during an upgrade has no copy.
    program, codes = program_due(session), set(session.games.values_list("code", flat=True))
    return [game for game in program.games if game.code in codes] if program else []
