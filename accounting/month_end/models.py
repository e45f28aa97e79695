"""This model records the signatures that end a month."""

from django.db import models

from core.audit.history import History


class SignedMonth(History):
    """This keeps a month's statement and steps as they stood when two people signed."""

    month = models.DateField(unique=True)  # Its first day.
    statement = models.JSONField()
    steps = models.JSONField()
    remark = models.CharField(max_length=500, blank=True)
    at = models.DateTimeField()
    entry_number = models.BigIntegerField()
    manager = models.ForeignKey("hall.Staff", models.PROTECT, related_name="+")
    chairperson = models.ForeignKey("hall.Staff", models.PROTECT, related_name="+")

    class Meta:
        ordering = ["month"]
