from django.db import models


class ExcludedPerson(models.Model):
    """Someone who may not come in. Taking them off the list deletes their details."""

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
