"""This model records what is on stage."""

from django.db import models


class Stage(models.Model):
    """The stage is what the room is looking at. There is one row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    game = models.ForeignKey("games.Game", models.PROTECT, null=True, related_name="+")
    paused_at = models.DateTimeField(null=True)
    pause_reason = models.CharField(max_length=200, blank=True)
    message = models.CharField(max_length=200, blank=True)
    announcement = models.CharField(max_length=200, blank=True)
    announced_for = models.ForeignKey(
        "bingo_sessions.BingoSession", models.PROTECT, null=True, related_name="+"
    )
