from django.db import models


class Printer(models.Model):
    """An ESC/POS receipt printer, on the hall's network or plugged into its server."""

    name = models.CharField(max_length=60, unique=True)
    address = models.CharField(max_length=60)
    columns = models.PositiveSmallIntegerField()
    has_cash_drawer = models.BooleanField()

    class Meta:
        ordering = ["name"]
