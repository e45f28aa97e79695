"""This model records deliveries and counts of goods."""

from django.db import models

from core.audit.history import History


class StockEntry(History):
    """This records a delivery or a count of one item, and the stock that it left.

    Sales write nothing here. The stock now is the last entry's, less what has been sold since.
    """

    class Kind(models.TextChoices):
        RECEIVED = "received"
        COUNTED = "counted"

    product = models.CharField(max_length=60, db_index=True)
    name = models.CharField(max_length=60)
    kind = models.CharField(max_length=10, choices=Kind)
    at = models.DateTimeField()
    business_date = models.DateField()
    actor = models.ForeignKey("hall.Staff", models.PROTECT, related_name="+")
    remark = models.CharField(max_length=500, blank=True)
    sold_ever = models.IntegerField()  # Until this entry, less voids and refunds.
    # These two are null for an item's first entry, since its stock was unknown until then.
    sold = models.IntegerField(null=True)  # Since the entry before.
    expected = models.IntegerField(null=True)
    quantity = models.PositiveIntegerField()
    on_hand = models.IntegerField()

    class Meta:
        ordering = ["id"]

    @property
    def difference(self) -> int | None:
        """Return how far a count was above the books."""
        if self.kind != self.Kind.COUNTED or self.expected is None:
            return None
        return self.quantity - self.expected
