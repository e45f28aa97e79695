from django.db import models

from core.versions import version_of
from sessions.models.catalogue import SessionType


class Charity(models.Model):
    name = models.CharField(max_length=60, unique=True)
    licence_number = models.CharField(max_length=40)
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["name"]

    @property
    def version(self) -> str:
        return version_of(self.name, self.licence_number, self.retired)


class Duty(models.Model):
    """Who works one session. It is keyed as the schedule is, so it can be set ahead."""

    session_type = models.ForeignKey(SessionType, models.CASCADE, related_name="duties")
    business_date = models.DateField()
    charity = models.ForeignKey(Charity, models.PROTECT, related_name="duties")
    # Copies, which a later change to the charity does not reach once the session is past.
    name = models.CharField(max_length=60)
    licence_number = models.CharField(max_length=40)
    volunteers = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["business_date", "session_type"], name="one_duty")
        ]


class CharityShare(models.Model):
    """The charities' part of the proceeds, from the first of one month until the next row."""

    month = models.DateField(unique=True)
    share_bp = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["month"]
