"""This model records the signatures that close a session."""

from django.db import models

from core.audit.history import History


class SignOff(History):
    """A sign-off keeps the checklist and the drawers as they stood when two people signed."""

    session = models.OneToOneField(
        "bingo_sessions.BingoSession", models.PROTECT, related_name="sign_off"
    )
    at = models.DateTimeField()
    manager = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    chairperson = models.ForeignKey("hall.Staff", models.PROTECT, related_name="+")
    reason = models.CharField(max_length=500, blank=True)
    checklist = models.JSONField()
    drawers = models.JSONField()
