"""These models store programs, who plays each one, and each session's copy."""

from collections.abc import Iterable
from functools import lru_cache

from django.db import models
from pydantic_core import from_json, to_json

from games.plans import GamePlan, ProgramPlan
from games.timing import Timing


@lru_cache(maxsize=32)
def _read_games(stored: bytes) -> tuple[GamePlan, ...]:
    """Share the frozen plans, because one edit of the set-up reads each program many times."""
    return tuple(GamePlan.model_validate(each) for each in from_json(stored))


class GamePlans(models.Model):
    games = models.JSONField()

    class Meta:
        abstract = True

    @property
    def game_plans(self) -> list[GamePlan]:
        return list(_read_games(to_json(self.games)))


class Program(GamePlans):
    """A program lists the games to play. A session copies it into games and parts as it opens."""

    code = models.CharField(max_length=60, unique=True)
    name = models.CharField(max_length=60)
    timing = models.JSONField(default=dict)

    @property
    def when(self) -> Timing:
        return Timing.model_validate(self.timing)

    @property
    def plan(self) -> ProgramPlan:
        uses = self.uses.order_by("session_type_id")
        return self.plan_at(uses.values_list("session_type__code", flat=True))

    def plan_at(self, session_types: Iterable[str]) -> ProgramPlan:
        return ProgramPlan(
            code=self.code,
            name=self.name,
            session_types=tuple(session_types),
            when=self.when,
            games=tuple(self.game_plans),
        )


class ProgramUse(models.Model):
    session_type = models.ForeignKey(
        "bingo_sessions.SessionType", models.CASCADE, related_name="program_uses"
    )
    program = models.ForeignKey(Program, models.CASCADE, related_name="uses")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["session_type", "program"], name="one_use")]


class SessionProgram(GamePlans):
    """This keeps the plans that a session's games were made from, for a manager to amend."""

    session = models.OneToOneField(
        "bingo_sessions.BingoSession", models.PROTECT, related_name="program"
    )
    name = models.CharField(max_length=60)
