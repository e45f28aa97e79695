"""These models record receipts and their lines."""

from django.db import models

from sales.till.rules.receipts import receipt_code
from sessions.models.catalogue import ProductKind


class Sale(models.Model):
    """A sale is one receipt.

    A void marks it, and a refund raises `returned` on its lines. Nothing else changes.
    """

    number = models.PositiveBigIntegerField(unique=True)
    session = models.ForeignKey("bingo_sessions.BingoSession", models.PROTECT, related_name="sales")
    at = models.DateTimeField()
    seller = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    seller_name = models.CharField(max_length=80, blank=True)
    drawer = models.ForeignKey("sales.Drawer", models.PROTECT, null=True, related_name="sales")
    electronic = models.BooleanField(default=False)
    player = models.ForeignKey(
        "sales.PlayerAccount", models.PROTECT, null=True, related_name="sales"
    )
    late = models.BooleanField(default=False)  # Entered afterwards, from a printed sheet.

    # total + rounding = cash + card + balance
    total_cents = models.PositiveIntegerField()
    rounding_cents = models.SmallIntegerField()
    cash_cents = models.PositiveIntegerField()
    tendered_cents = models.PositiveIntegerField()
    card_cents = models.PositiveIntegerField()
    card_reference = models.CharField(max_length=40, blank=True)
    balance_cents = models.PositiveIntegerField()
    balance_account = models.CharField(max_length=80, blank=True)  # A player's, in the ledger.

    free_reason = models.CharField(max_length=500, blank=True)  # Why it was given away.
    # These are the U.S. notes handed over, and the part of `tendered_cents` that they stand for.
    us_cents = models.PositiveIntegerField(default=0)
    us_worth_cents = models.PositiveIntegerField(default=0)

    # These say how the buyer's regular book was shown, if it was bought before this sale.
    book_sale = models.ForeignKey("self", models.PROTECT, null=True, related_name="top_ups")
    book_seen = models.BooleanField(default=False)

    voided_at = models.DateTimeField(null=True)
    voided_by = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    void_reason = models.CharField(max_length=500, blank=True)

    class Meta:
        ordering = ["number"]

    @property
    def code(self) -> str:
        return receipt_code(self.number)

    @property
    def ref(self) -> str:
        return f"sale:{self.number}"

    @property
    def change_cents(self) -> int:
        return self.tendered_cents - self.cash_cents


class SaleLine(models.Model):
    """A line holds units of one product at one price.

    A package is sold as a line for each thing in it.
    """

    sale = models.ForeignKey(Sale, models.PROTECT, related_name="lines")
    product = models.CharField(max_length=60)
    name = models.CharField(max_length=60)
    kind = models.CharField(max_length=20, choices=ProductKind)
    package = models.CharField(max_length=60, blank=True)  # Its name.
    quantity = models.PositiveIntegerField()
    unit_cents = models.PositiveIntegerField()
    missed = models.JSONField(default=list)  # Its games that had started when it was sold.
    returned = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(returned__lte=models.F("quantity")), name="returned_once"
            )
        ]

    @property
    def amount_cents(self) -> int:
        return self.quantity * self.unit_cents

    @property
    def held(self) -> int:
        return self.quantity - self.returned

    @property
    def is_regular_book(self) -> bool:
        return self.kind == ProductKind.REGULAR_BOOK
