"""This model records the changes that are made to an open session."""

from django.db import models

from core.audit.history import History
from sessions.models.session import BingoSession


class Amendment(History):
    session = models.ForeignKey(BingoSession, models.PROTECT, related_name="amendments")
    at = models.DateTimeField()
    actor = models.ForeignKey("hall.Staff", models.PROTECT, related_name="+")
    approver = models.ForeignKey("hall.Staff", models.PROTECT, related_name="+")
    reason = models.CharField(max_length=500)
    changes = models.JSONField()  # A sentence for each.
    old_prices_cents = models.JSONField()  # The prices that it replaced, by product code.

    class Meta:
        ordering = ["id"]
