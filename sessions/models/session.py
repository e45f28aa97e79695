"""These models record a session, and its copy of what it sells."""

from functools import cached_property

from django.db import models

from core.words import short_day
from hall.house_rules import HouseRules
from hall.provinces.jurisdictions import Jurisdiction
from hall.provinces.registry import JURISDICTIONS
from sessions.models.catalogue import ProductFacts, SessionType
from sessions.plans import PackagePlan


class BingoSession(models.Model):
    """A session is one sitting of bingo. No later edit of the set-up reaches it."""

    class Status(models.TextChoices):
        OPEN = "open"
        # Play and sales have stopped for good, but the cash is not yet counted and signed for.
        ENDED = "ended"
        CLOSED = "closed"

    session_type = models.ForeignKey(SessionType, models.PROTECT, related_name="sessions")
    name = models.CharField(max_length=60)
    business_date = models.DateField(db_index=True)
    starts_at = models.DateTimeField()
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    abandoned = models.BooleanField(default=False)
    jurisdiction_code = models.CharField(max_length=20)
    frozen_rules = models.JSONField()
    frozen_packages = models.JSONField()
    amendment_count = models.PositiveIntegerField(default=0)
    opened_at = models.DateTimeField()
    opened_by = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    ended_at = models.DateTimeField(null=True)
    end_reason = models.CharField(max_length=500, blank=True)
    closed_at = models.DateTimeField(null=True)
    closed_by = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    # This audit entry closed the session. The closing report prints its hash.
    closing_entry_number = models.BigIntegerField(null=True)

    class Meta:
        ordering = ["starts_at"]
        constraints = [
            models.UniqueConstraint(fields=["session_type", "business_date"], name="one_sitting")
        ]

    def __str__(self) -> str:
        return f"{self.name}, {short_day(self.business_date)}"

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def jurisdiction(self) -> Jurisdiction:
        return JURISDICTIONS[self.jurisdiction_code]

    @cached_property
    def rules(self) -> HouseRules:
        return HouseRules.model_validate(self.frozen_rules)

    @cached_property
    def packages(self) -> list[PackagePlan]:
        return [PackagePlan.model_validate(each) for each in self.frozen_packages]


class Offer(ProductFacts):
    """An offer is a product as one session sells it."""

    session = models.ForeignKey(BingoSession, models.PROTECT, related_name="offers")
    price_cents = models.PositiveIntegerField()

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["session", "code"], name="one_offer")]
