"""These models record the sales that runners report."""

from django.db import models

from core.audit.history import History
from sales.till.models.sales import SoldAs, line_label
from sessions.models.catalogue import ProductKind


class FloorReport(models.Model):
    """This records what a runner has sold since their last report, which may be nothing."""

    session = models.ForeignKey(
        "bingo_sessions.BingoSession", models.PROTECT, related_name="floor_reports"
    )
    seller = models.ForeignKey("hall.Staff", models.PROTECT, related_name="floor_reports")
    drawer = models.ForeignKey("sales.Drawer", models.PROTECT, related_name="floor_reports")
    at = models.DateTimeField()
    entered_by = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    # It is their report for the next game until another game starts.
    games_started = models.PositiveSmallIntegerField()
    total_cents = models.PositiveIntegerField()

    voided_at = models.DateTimeField(null=True)
    voided_by = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    void_reason = models.CharField(max_length=500, blank=True)

    class Meta:
        ordering = ["id"]

    @property
    def ref(self) -> str:
        return f"floor_sale:{self.id}"


class FloorLine(History):
    report = models.ForeignKey(FloorReport, models.PROTECT, related_name="lines")
    product = models.CharField(max_length=60)
    name = models.CharField(max_length=60)
    kind = models.CharField(max_length=20, choices=ProductKind)
    quantity = models.PositiveIntegerField()
    unit_cents = models.PositiveIntegerField()
    late = models.BooleanField()  # Reported after it went off sale.
    sold_as = models.CharField(max_length=10, choices=SoldAs, blank=True)

    class Meta:
        ordering = ["id"]

    @property
    def amount_cents(self) -> int:
        return self.quantity * self.unit_cents

    @property
    def label(self) -> str:
        return line_label(self.name, self.sold_as)
