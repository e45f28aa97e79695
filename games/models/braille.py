from django.db import models


class BrailleCard(models.Model):
    """A reusable card with raised numbers. It is lent in place of a face that was paid for."""

    number = models.PositiveIntegerField(unique=True)
    squares = models.JSONField()
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
