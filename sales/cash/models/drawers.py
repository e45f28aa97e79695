"""These models record drawers, and the moves and counts of Canadian cash."""

from django.db import models

from core.audit.history import History
from ledger import accounts


class Drawer(models.Model):
    """A drawer is one person's cash in one session.

    What it should hold is the balance of its ledger account.
    """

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
    """This records cash that changed hands in the hall, or went between the safe and the bank."""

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
    """This records a count of a drawer, or of the safe if `drawer` is null.

    A recount is another row.
    """

    drawer = models.ForeignKey(Drawer, models.PROTECT, null=True, related_name="counts")
    pieces = models.JSONField()
    counted_cents = models.PositiveBigIntegerField()
    expected_cents = models.BigIntegerField()
    # A count is blind if the counter had no way to see what was expected.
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
