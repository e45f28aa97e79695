"""This model records loans of Braille cards."""

from django.db import models

from core.audit.history import History


class BrailleLoan(History):
    """This records a Braille card that stands for a face on a receipt, for that one session."""

    card = models.ForeignKey("games.BrailleCard", models.PROTECT, related_name="loans")
    sale = models.ForeignKey("sales.Sale", models.PROTECT, related_name="braille_loans")
    at = models.DateTimeField()
    actor = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["id"]
