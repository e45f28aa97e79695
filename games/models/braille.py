"""This model is the register of Braille cards."""

from django.db import models


class BrailleCard(models.Model):
    """A Braille card is reusable, and is lent in place of a face that was paid for."""

    number = models.PositiveIntegerField(unique=True)
    squares = models.JSONField()
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
