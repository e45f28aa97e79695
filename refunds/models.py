"""These models record refunds, and the moments at which players had to leave."""

from django.db import models

from core.audit.history import History


class Departure(History):
    """A departure records when the holder of a receipt had to stop playing."""

    sale = models.ForeignKey("sales.Sale", models.PROTECT, related_name="departures")
    at = models.DateTimeField()
    recorded_by = models.ForeignKey("hall.Staff", models.PROTECT, related_name="+")


class Refund(History):
    """A refund is one numbered slip, for one player's paper from one session."""

    number = models.PositiveBigIntegerField(unique=True)
    session = models.ForeignKey(
        "bingo_sessions.BingoSession", models.PROTECT, related_name="refunds"
    )
    at = models.DateTimeField()
    valued_at = models.DateTimeField()
    made_by = models.ForeignKey("hall.Staff", models.PROTECT, related_name="+")
    approved_by = models.ForeignKey("hall.Staff", models.PROTECT, related_name="+")
    reason = models.CharField(max_length=500)
    last_day = models.DateField()
    exception = models.CharField(max_length=500, blank=True)  # Why it was paid after that day.
    # Its cash came from this drawer, or from the safe if this is null.
    drawer = models.ForeignKey("sales.Drawer", models.PROTECT, null=True, related_name="refunds")

    # total + rounding = cash + card + balance
    total_cents = models.PositiveIntegerField()
    rounding_cents = models.IntegerField()
    cash_cents = models.PositiveIntegerField()
    card_cents = models.PositiveIntegerField()
    balance_cents = models.PositiveIntegerField()
    card_reference = models.CharField(max_length=40, blank=True)

    class Meta:
        ordering = ["number"]

    @property
    def ref(self) -> str:
        return f"refund:{self.number}"

    @property
    def paid_cents(self) -> int:
        return self.total_cents + self.rounding_cents


class RefundLine(History):
    """A refund line records the returned units of one product at one price."""

    refund = models.ForeignKey(Refund, models.PROTECT, related_name="lines")
    sale = models.ForeignKey("sales.Sale", models.PROTECT, related_name="refund_lines")
    # None for paper bought on the floor, whose `sale` is the receipt for the player's book.
    sold = models.ForeignKey("sales.SaleLine", models.PROTECT, null=True, related_name="refunds")
    product = models.CharField(max_length=60)
    name = models.CharField(max_length=60)
    quantity = models.PositiveIntegerField()
    price_cents = models.PositiveIntegerField()
    unit_cents = models.PositiveIntegerField()  # What each was worth.
    pages = models.PositiveSmallIntegerField()
    unplayed = models.JSONField()  # The names of the pages paid for.
    tax_cents = models.PositiveIntegerField(default=0)  # Given back with goods.
    tax_included = models.BooleanField(default=False)
    # It repays what a runner charged for a trade-in, and so stands for no paper.
    trade_in_fee = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    @property
    def amount_cents(self) -> int:
        return self.quantity * self.unit_cents

    @property
    def paid_cents(self) -> int:
        return self.amount_cents + (0 if self.tax_included else self.tax_cents)

    @property
    def from_floor(self) -> bool:
        return self.sold_id is None


class Repayment(History):
    """A repayment records how much of each of one receipt's tenders a refund gave back."""

    refund = models.ForeignKey(Refund, models.PROTECT, related_name="repayments")
    sale = models.ForeignKey("sales.Sale", models.PROTECT, related_name="repayments")
    cash_cents = models.PositiveIntegerField()
    card_cents = models.PositiveIntegerField()
    balance_cents = models.PositiveIntegerField()


class ReturnedFace(History):
    """This records a face whose number was keyed at a refund, so that it cannot win its game."""

    refund = models.ForeignKey(Refund, models.PROTECT, related_name="faces")
    game = models.ForeignKey("games.Game", models.PROTECT, related_name="returned_faces")
    product = models.CharField(max_length=60)
    number = models.PositiveIntegerField()

    class Meta:
        ordering = ["id"]
