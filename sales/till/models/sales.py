"""These models record receipts and their lines."""

from django.db import models

from core.audit.history import History
from sales.till.rules.receipts import receipt_code
from sessions.models.catalogue import ProductKind


class SoldAs(models.TextChoices):
    """This says why a line has a lower price. It is blank for the usual price, or a package's."""

    LATER = "later", "after the first"
    TRADE_IN = "trade_in", "trade-in"


def line_label(name: str, sold_as: str) -> str:
    return f"{name} ({SoldAs(sold_as).label})" if sold_as else name


class Sale(models.Model):
    """A sale is one receipt.

    A void marks it. On its lines, a refund raises `returned` and a trade-in raises `traded`.
    Nothing else changes.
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
    # One player's receipts all point to their first. They are looked up by session, so a sale
    # writes no index for this.
    first_sale = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="+", db_index=False
    )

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
    traded = models.PositiveIntegerField(default=0)  # Handed back for new ones.
    sold_as = models.CharField(max_length=10, choices=SoldAs, blank=True)
    tax_bp = models.PositiveSmallIntegerField(default=0)
    tax_included = models.BooleanField(default=False)
    tax_cents = models.PositiveIntegerField(default=0)  # Its share of the receipt's tax.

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
        return self.quantity - self.returned - self.traded

    @property
    def paid_cents(self) -> int:
        return self.amount_cents + (0 if self.tax_included else self.tax_cents)

    @property
    def label(self) -> str:
        return line_label(self.name, self.sold_as)

    @property
    def is_goods(self) -> bool:
        return self.kind == ProductKind.GOODS

    @property
    def is_regular_book(self) -> bool:
        return self.kind == ProductKind.REGULAR_BOOK


class TradeIn(History):
    """This records cards of an earlier line that were handed back for a sale's new ones."""

    sale = models.ForeignKey(Sale, models.PROTECT, related_name="trade_ins")
    line = models.ForeignKey(SaleLine, models.PROTECT, related_name="trade_ins")
    quantity = models.PositiveIntegerField()

    class Meta:
        ordering = ["id"]


class TradedFace(History):
    """This records a face whose number was keyed at a trade-in, so that it cannot win its game."""

    sale = models.ForeignKey(Sale, models.PROTECT, related_name="traded_faces")
    game = models.ForeignKey("games.Game", models.PROTECT, related_name="traded_faces")
    product = models.CharField(max_length=60)
    number = models.PositiveIntegerField()

    class Meta:
        ordering = ["id"]
