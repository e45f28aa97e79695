"""These models record ticket types, their deals, and each deal's counts, money and prizes."""

from functools import cached_property

from django.db import models

from core.audit.history import History
from core.versions import version_of
from tickets.breakopens.rules.counts import win_of
from tickets.breakopens.rules.plan import TicketPlan


class TicketType(models.Model):
    code = models.CharField(max_length=60, unique=True)
    settings = models.JSONField()

    class Meta:
        ordering = ["id"]

    @cached_property
    def plan(self) -> TicketPlan:
        return TicketPlan.model_validate(self.settings)

    @property
    def version(self) -> str:
        return version_of(self.plan)


class Deal(models.Model):
    """A deal is one box. It follows edits of its type only until it is first taken or counted."""

    class Status(models.TextChoices):
        IN_STOCK = "in_stock", "In stock"
        OUT = "out", "Out with a seller"
        OPEN = "open", "Open"
        CLOSED = "closed", "Closed"

    ticket_type = models.ForeignKey(TicketType, models.PROTECT, related_name="deals")
    frozen_settings = models.JSONField()
    serial = models.CharField(max_length=40, unique=True)
    received_on = models.DateField()
    status = models.CharField(max_length=10, choices=Status, default=Status.IN_STOCK, db_index=True)
    tickets_left = models.PositiveIntegerField()  # At its last count.

    # A manager can take it off sale before it has sold out.
    withdrawn_on = models.DateField(null=True)
    withdrawn_reason = models.CharField(max_length=500, blank=True)

    # These are for its event prize.
    game = models.ForeignKey("games.Game", models.PROTECT, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True, db_index=True)
    result = models.CharField(max_length=40, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.plan.name} {self.serial}"

    @cached_property
    def plan(self) -> TicketPlan:
        return TicketPlan.model_validate(self.frozen_settings)

    @property
    def event_undecided(self) -> bool:
        return self.plan.deciding.has_prize and self.decided_at is None


class DealCount(models.Model):
    """A count ends a seller's turn with a deal. One with no drawer is a manager's, in the store.

    Each starts from what the one before it left. Its figures are as last put right, and the deal's
    entries hold every change.
    """

    deal = models.ForeignKey(Deal, models.PROTECT, related_name="counts")
    drawer = models.ForeignKey("sales.Drawer", models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField()
    tickets_before = models.PositiveIntegerField()
    unsold = models.PositiveIntegerField(null=True)  # Null while the seller has the deal.
    winners_cents = models.PositiveBigIntegerField(default=0)

    class Meta:
        ordering = ["id"]

    @property
    def gone(self) -> int:
        """The tickets that were sold or, in the store, found to be missing."""
        return 0 if self.unsold is None else self.tickets_before - self.unsold

    @property
    def sold(self) -> int:
        return self.gone if self.drawer_id else 0

    @property
    def win_cents(self) -> int:
        return win_of(self.deal.plan, sold=self.sold, winners_cents=self.winners_cents)


class DealEntry(History):
    """An entry is a line of a deal's own books. Each figure is a change, and may be negative."""

    deal = models.ForeignKey(Deal, models.PROTECT, related_name="entries")
    count = models.ForeignKey(DealCount, models.PROTECT, null=True, related_name="entries")
    session = models.ForeignKey(
        "bingo_sessions.BingoSession", models.PROTECT, null=True, related_name="+"
    )
    business_date = models.DateField(db_index=True)
    at = models.DateTimeField()
    entry_number = models.BigIntegerField()
    actor = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    what = models.CharField(max_length=160)
    reason = models.CharField(max_length=500, blank=True)

    sold = models.IntegerField(default=0)
    missing = models.IntegerField(default=0)
    sales_cents = models.BigIntegerField(default=0)
    winners_cents = models.BigIntegerField(default=0)  # Paid from the seller's drawer.
    slips_cents = models.BigIntegerField(default=0)  # Instant winners that were put on slips.
    event_cents = models.BigIntegerField(default=0)
    pots_cents = models.BigIntegerField(default=0)

    class Meta:
        ordering = ["id"]


class DealSlip(History):
    """This ties a prize slip to the deal that it was won on."""

    deal = models.ForeignKey(Deal, models.PROTECT, related_name="slips")
    prize = models.OneToOneField("verification.Prize", models.PROTECT, related_name="+")
    for_event = models.BooleanField()

    class Meta:
        ordering = ["id"]


class DealPotMove(History):
    """This ties a line of a pot's control sheet to the deal that fed the pot, or won it."""

    deal = models.ForeignKey(Deal, models.PROTECT, related_name="pot_moves")
    session = models.ForeignKey("bingo_sessions.BingoSession", models.PROTECT, related_name="+")
    move = models.OneToOneField("progressives.PotMove", models.PROTECT, related_name="+")

    class Meta:
        ordering = ["id"]
