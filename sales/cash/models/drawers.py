from django.db import models

from core.audit.history import History
from ledger import accounts


class Drawer(models.Model):
    """One person's cash in one session. What it should hold is its account's balance."""

    staff = models.ForeignKey("hall.Staff", models.PROTECT, related_name="drawers")
    session = models.ForeignKey(
        "bingo_sessions.BingoSession", models.PROTECT, related_name="drawers"
    )
    opened_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["staff", "session"],
                condition=models.Q(closed_at=None),
                name="one_open_drawer",
            )
        ]

    @property
    def account(self) -> str:
        return accounts.drawer(self.id)


class CashMove(History):
    """Cash changing hands inside the hall, or between its safe and its bank."""

    class Kind(models.TextChoices):
        FLOAT = "float"
        DROP = "drop"
        TRANSFER = "transfer"
        DEPOSIT = "deposit"
        WITHDRAWAL = "withdrawal"

    kind = models.CharField(max_length=10, choices=Kind)
    from_drawer = models.ForeignKey(Drawer, models.PROTECT, null=True, related_name="moves_out")
    to_drawer = models.ForeignKey(Drawer, models.PROTECT, null=True, related_name="moves_in")
    amount_cents = models.PositiveBigIntegerField()
    pieces = models.JSONField(default=dict)  # A deposit's notes and coins.
    reference = models.CharField(max_length=60, blank=True)
    at = models.DateTimeField()
    business_date = models.DateField(db_index=True)
    actor = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    witness = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["id"]


class CashCount(History):
    """A count of a drawer, or with none, of the safe. A recount is another row."""

    drawer = models.ForeignKey(Drawer, models.PROTECT, null=True, related_name="counts")
    pieces = models.JSONField()
    counted_cents = models.PositiveBigIntegerField()
    expected_cents = models.BigIntegerField()
    # Whether the counter had no way to see what was expected.
    blind = models.BooleanField()
    remark = models.CharField(max_length=500, blank=True)
    at = models.DateTimeField()
    actor = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    witness = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    @property
    def over_cents(self) -> int:
        return self.counted_cents - self.expected_cents
