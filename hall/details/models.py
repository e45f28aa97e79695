"""This model stores the hall's own record."""

from datetime import date
from functools import cached_property
from zoneinfo import ZoneInfo

from django.db import models

from core import clock
from hall.house_rules import HouseRules, house_rules_in
from hall.provinces.jurisdictions import Jurisdiction
from hall.provinces.registry import JURISDICTIONS


class Hall(models.Model):
    """This is the one hall that an installation runs."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    name = models.CharField(max_length=80)
    address = models.CharField(max_length=200, blank=True)
    time_zone = models.CharField(max_length=64)
    jurisdiction_code = models.CharField(max_length=20)
    practice = models.BooleanField(default=False)
    chosen_rules = models.JSONField(default=dict)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_hall")]

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def jurisdiction(self) -> Jurisdiction:
        return JURISDICTIONS[self.jurisdiction_code]

    @cached_property
    def rules(self) -> HouseRules:
        return house_rules_in(self.jurisdiction, self.chosen_rules)

    def today(self) -> date:
        return clock.now().astimezone(self.zone).date()
