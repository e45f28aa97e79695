"""These models store the list of excluded people, and managers' decisions on near matches."""

from datetime import date

from django.db import models


class ExcludedPerson(models.Model):
    """An excluded person may not come in. Taking them off the list deletes their details."""

    class Ground(models.TextChoices):
        SELF = "self", "Self-excluded"
        COURT = "court", "Court order"
        REGULATOR = "regulator", "Excluded by the regulator"
        HALL = "hall", "Barred by the hall"

    name = models.CharField(max_length=60)
    born_on = models.DateField(null=True)
    description = models.CharField(max_length=500, blank=True)
    ground = models.CharField(max_length=10, choices=Ground)
    until = models.DateField(null=True)  # The last day on which they are excluded.
    added_at = models.DateTimeField()

    class Meta:
        ordering = ["name", "id"]

    def binds_the_hall(self, today: date) -> bool:
        """Say whether this is a self-exclusion that is still running, which nobody may lift."""
        return self.ground == self.Ground.SELF and (self.until is None or self.until >= today)


class ExclusionDecision(models.Model):
    """This records whether a manager found an account's holder to be an excluded person."""

    exclusion = models.ForeignKey(ExcludedPerson, models.CASCADE, related_name="decisions")
    account = models.ForeignKey("sales.PlayerAccount", models.PROTECT, related_name="decisions")
    same_person = models.BooleanField()
    reason = models.CharField(max_length=500)
    decided_by = models.ForeignKey("hall.Staff", models.PROTECT, related_name="+")
    decided_at = models.DateTimeField()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["account", "exclusion"], name="one_exclusion_decision")
        ]
