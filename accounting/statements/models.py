"""This model stores the way in which the hall shares its proceeds."""

from django.db import models


class SharingTerms(models.Model):
    """These terms hold from one month until the next row's month.

    A hall with none shares by its percentage. The rates apply only to pooling.
    """

    class Method(models.TextChoices):
        PERCENTAGE = "percentage", "One percentage"
        POOLING = "ontario_pooling", "Ontario pooling"

    month = models.DateField(unique=True)
    method = models.CharField(max_length=20, choices=Method)
    marketing_bp = models.PositiveSmallIntegerField()
    operator_bp = models.PositiveSmallIntegerField()
    non_gaming_bp = models.PositiveSmallIntegerField()
    hst_bp = models.PositiveSmallIntegerField()
    session_fee_cents = models.PositiveIntegerField()
    sales_fee_bp = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["month"]
