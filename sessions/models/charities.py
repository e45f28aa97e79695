"""These models store charities, the sessions that they work, and their share."""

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
    """A duty says who works one session.

    It is keyed by session type and date, so that it can be set before the session is opened.
    """

    session_type = models.ForeignKey(SessionType, models.CASCADE, related_name="duties")
    business_date = models.DateField()
    charity = models.ForeignKey(Charity, models.PROTECT, related_name="duties")
    # These are copies, so that a later change to the charity does not reach a past session.
    name = models.CharField(max_length=60)
    licence_number = models.CharField(max_length=40)
    volunteers = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["business_date", "session_type"], name="one_duty")
        ]


class CharityShare(models.Model):
    """This is the charities' share of the proceeds, from one month until the next row's month."""

    month = models.DateField(unique=True)
    share_bp = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["month"]
