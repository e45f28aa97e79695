"""This model records the U.S. notes that the hall holds."""

from django.db import models

from core.audit.history import History


class UsCashMove(History):
    """This records U.S. notes entering or leaving the safe, which holds the sum of these rows."""

    class Kind(models.TextChoices):
        DRAWER = "drawer", "Drawer count"
        SAFE = "safe", "Safe count"
        DEPOSIT = "deposit"

    kind = models.CharField(max_length=10, choices=Kind)
    drawer = models.ForeignKey("sales.Drawer", models.PROTECT, null=True, related_name="us_counts")
    us_cents = models.BigIntegerField()
    worth_cents = models.BigIntegerField()  # In Canadian, as the books carry them.
    over_us_cents = models.BigIntegerField(default=0)  # For a count. Below zero, it is short.
    banked_cents = models.PositiveBigIntegerField(default=0)  # What the bank gave.
    reference = models.CharField(max_length=60, blank=True)
    at = models.DateTimeField()
    business_date = models.DateField(db_index=True)
    actor = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["id"]
