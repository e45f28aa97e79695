"""This model keeps the hall's own names and numbers for the ledger's accounts."""

from django.db import models

from core.audit.history import History


class BookMapping(History):
    """Each save adds a whole mapping, so that a signed month can go on using an earlier one."""

    plan = models.JSONField()
    entry_number = models.BigIntegerField()

    class Meta:
        ordering = ["id"]
