"""This model records money that leaves or reaches the hall other than by selling and prizes."""

from django.db import models

from core.audit.history import History
from ledger import accounts


class Voucher(History):
    """A voucher records one expense, other income, payment or collection.

    A mistake is undone by another voucher, which `reverses` it.
    """

    class Kind(models.TextChoices):
        EXPENSE = "expense"
        INCOME = "income", "Other income"
        PAYMENT = "payment"  # It pays what the hall owes.
        COLLECTION = "collection"  # It takes in what is owed to the hall.

    class Source(models.TextChoices):
        DRAWER = "drawer"
        SAFE = "safe"
        BANK = "bank"

    kind = models.CharField(max_length=10, choices=Kind)
    # This is the ledger account of its category, or of the debt that it settles.
    account = models.CharField(max_length=80)
    amount_cents = models.PositiveBigIntegerField()
    source = models.CharField(max_length=10, choices=Source)
    drawer = models.ForeignKey("sales.Drawer", models.PROTECT, null=True, related_name="vouchers")
    # The cash had moved before this count, which therefore found it short or over.
    before_count = models.ForeignKey("sales.CashCount", models.PROTECT, null=True, related_name="+")
    session = models.ForeignKey(
        "bingo_sessions.BingoSession", models.PROTECT, null=True, related_name="vouchers"
    )
    month = models.DateField(null=True)  # The first day of the month whose statement it settles.
    payee = models.CharField(max_length=60)
    reference = models.CharField(max_length=60, blank=True)
    remark = models.CharField(max_length=500, blank=True)
    reverses = models.OneToOneField("self", models.PROTECT, null=True, related_name="reversal")
    at = models.DateTimeField()
    business_date = models.DateField(db_index=True)
    entry_number = models.BigIntegerField()
    actor = models.ForeignKey("hall.Staff", models.PROTECT, related_name="+")
    witness = models.ForeignKey("hall.Staff", models.PROTECT, related_name="+")

    class Meta:
        ordering = ["id"]

    @property
    def ref(self) -> str:
        return f"voucher:{self.id}"

    @property
    def cash_account(self) -> str:
        if self.drawer_id:
            return accounts.drawer(self.drawer_id)
        return accounts.SAFE if self.source == self.Source.SAFE else accounts.BANK

    @property
    def out_cents(self) -> int:
        """Return what left the hall, which is negative if money came in."""
        pays = self.kind in (self.Kind.EXPENSE, self.Kind.PAYMENT)
        return -self.amount_cents if pays == bool(self.reverses_id) else self.amount_cents
