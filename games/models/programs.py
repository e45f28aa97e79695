"""These models store programs, and say which types of session play each one."""

from django.db import models

from games.plans import GamePlan


class Program(models.Model):
    """A program lists the games to play. A session copies it into games and parts as it opens."""

    code = models.CharField(max_length=60, unique=True)
    name = models.CharField(max_length=60)
    games = models.JSONField()

    @property
    def game_plans(self) -> list[GamePlan]:
        return [GamePlan.model_validate(each) for each in self.games]


class ProgramUse(models.Model):
    session_type = models.OneToOneField(
        "bingo_sessions.SessionType", models.CASCADE, related_name="program_use"
    )
    program = models.ForeignKey(Program, models.CASCADE, related_name="uses")
