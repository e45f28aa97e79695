"""This model is the incident log."""

from django.db import models

from core.audit.history import History
from sessions.models.session import BingoSession


class Incident(History):
    session = models.ForeignKey(BingoSession, models.PROTECT, null=True, related_name="incidents")
    at = models.DateTimeField()
    actor = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    kind = models.CharField(max_length=30)
    text = models.TextField()

    class Meta:
        ordering = ["id"]

    @property
    def kind_name(self) -> str:
        return self.kind.replace("_", " ").capitalize()
