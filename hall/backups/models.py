"""This model stores the hall's choices about backups."""

from django.db import models

from core.versions import version_of


class BackupPlan(models.Model):
    """This says where backups go and how long they stay.

    With no folder, they go in the data folder.
    """

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    folder = models.CharField(max_length=400, blank=True)
    keep_days = models.PositiveSmallIntegerField(default=14)
    keep_months = models.PositiveSmallIntegerField(default=12)

    @property
    def version(self) -> str:
        return version_of(self.folder, self.keep_days, self.keep_months)
