"""This model stores the hall's receipt printers."""

from django.db import models

from core.versions import version_of


class Printer(models.Model):
    """This is an ESC/POS receipt printer, on the hall's network or plugged into its server."""

    name = models.CharField(max_length=60, unique=True)
    address = models.CharField(max_length=60)
    columns = models.PositiveSmallIntegerField()
    has_cash_drawer = models.BooleanField()

    class Meta:
        ordering = ["name"]

    @property
    def version(self) -> str:
        return version_of(self.name, self.address, self.columns, self.has_cash_drawer)
