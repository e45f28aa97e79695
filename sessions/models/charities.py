"""These models store charities, the sessions that they work, and their share."""

from datetime import date

from django.db import models

from core.versions import version_of
from sessions.models.catalogue import SessionType
from sessions.rules.turns import Turn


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


class WeeklyDuty(models.Model):
    """This gives a charity one session every week, or every few weeks.

    A session that has no duty of its own gets one from it as it opens, so changing it never
    reaches the past.
    """

    session_type = models.ForeignKey(SessionType, models.CASCADE, related_name="weekly_duties")
    charity = models.ForeignKey(Charity, models.CASCADE, related_name="weekly_duties")
    starts_on = models.DateField()
    every_weeks = models.PositiveSmallIntegerField()
    volunteers = models.JSONField(default=list)

    class Meta:
        ordering = ["id"]

    @property
    def turn(self) -> Turn:
        return Turn(self.starts_on, self.every_weeks)

    def duty_on(self, day: date) -> Duty:
        """Return the duty, unsaved, that it gives on this day."""
        return Duty(
            session_type_id=self.session_type_id,
            business_date=day,
            charity=self.charity,
            name=self.charity.name,
            licence_number=self.charity.licence_number,
            volunteers=self.volunteers,
        )


class CharityShare(models.Model):
    """This is the charities' share of the proceeds, from one month until the next row's month."""

    month = models.DateField(unique=True)
    share_bp = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["month"]
