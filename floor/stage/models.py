from django.db import models

from core.audit.history import History


class Stage(models.Model):
    """What the room is looking at. There is one row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    game = models.ForeignKey("games.Game", models.PROTECT, null=True, related_name="+")
    paused_at = models.DateTimeField(null=True)
    pause_reason = models.CharField(max_length=200, blank=True)
    message = models.CharField(max_length=200, blank=True)
    announcement = models.CharField(max_length=200, blank=True)
    announced_for = models.ForeignKey(
        "bingo_sessions.BingoSession", models.PROTECT, null=True, related_name="+"
    )


class EquipmentCheck(History):
    """Three people have seen that the blower works and holds each of the 75 balls once."""

    session = models.OneToOneField(
        "bingo_sessions.BingoSession", models.PROTECT, related_name="equipment_check"
    )
    at = models.DateTimeField()
    caller = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    official = models.ForeignKey("hall.Staff", models.PROTECT, related_name="+")
    player = models.CharField(max_length=60)
