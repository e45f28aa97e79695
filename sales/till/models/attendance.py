"""This model records readings of attendance."""

from django.db import models

from core.audit.history import History


class AttendanceReading(History):
    """This records a count of the players.

    The latest reading fixes the attendance prizes of the games that start after it.
    """

    session = models.ForeignKey(
        "bingo_sessions.BingoSession", models.PROTECT, related_name="attendance_readings"
    )
    at = models.DateTimeField()
    actor = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    whole = models.PositiveIntegerField()
    partial = models.PositiveIntegerField()
    players = models.PositiveIntegerField()  # What those two count for.

    class Meta:
        ordering = ["id"]
