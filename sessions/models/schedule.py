"""These models store the weekly schedule and its exceptions."""

from django.db import models

from core.versions import version_of
from sessions.models.catalogue import SessionType


class Slot(models.Model):
    """A slot is a session that is held every week."""

    session_type = models.ForeignKey(SessionType, models.CASCADE, related_name="slots")
    weekday = models.PositiveSmallIntegerField()
    starts_at = models.TimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["session_type", "weekday"], name="one_slot_a_day")
        ]


class ClosedDay(models.Model):
    """No weekly session is held on a closed day, but a special event still can be."""

    date = models.DateField(unique=True)
    reason = models.CharField(max_length=60, blank=True)


class Cancellation(models.Model):
    """A cancellation takes one session of one date off the schedule."""

    date = models.DateField()
    session_type = models.ForeignKey(SessionType, models.CASCADE, related_name="cancellations")
    reason = models.CharField(max_length=60, blank=True)
    # If the session was open, these are the ids of the games that cancelling it skipped.
    skipped = models.JSONField(default=list)

    class Meta:
        ordering = ["date", "session_type_id"]
        constraints = [
            models.UniqueConstraint(fields=["session_type", "date"], name="one_cancellation_a_day")
        ]


class SpecialEvent(models.Model):
    """A special event is held on one date, in place of any weekly session of the same type."""

    date = models.DateField()
    session_type = models.ForeignKey(SessionType, models.CASCADE, related_name="special_events")
    name = models.CharField(max_length=60)
    starts_at = models.TimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["session_type", "date"], name="one_event_a_day")
        ]

    @property
    def version(self) -> str:
        return version_of(self.date, self.session_type_id, self.name, self.starts_at)
