"""These models record payments, cheques, printed slips and winners' details."""

from django.db import models

from core.audit.history import History
from verification.prizes.models.prizes import Prize


class Payment(History):
    """A payment settles a prize: `paid + withheld + merchandise + rounding` is the prize."""

    class Method(models.TextChoices):
        CASH = "cash"
        CHEQUE = "cheque"
        BALANCE = "balance"  # The prize is credited to a player's account.

    prize = models.ForeignKey(Prize, models.PROTECT, related_name="payments")
    at = models.DateTimeField()
    actor = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    method = models.CharField(max_length=10, choices=Method)
    # Cash with no drawer came from the safe.
    drawer = models.ForeignKey("sales.Drawer", models.PROTECT, null=True, related_name="+")
    paid_cents = models.PositiveBigIntegerField()
    withheld_cents = models.PositiveBigIntegerField()
    merchandise = models.CharField(max_length=60, blank=True)
    merchandise_cents = models.PositiveBigIntegerField()
    rounding_cents = models.SmallIntegerField()

    class Meta:
        ordering = ["id"]

    @property
    def by(self) -> str:
        return self.actor.name if self.actor else "credit to the player's balance"


class Remittance(History):
    """A remittance sends what was withheld from a prize to the Family Responsibility Office."""

    payment = models.OneToOneField(Payment, models.PROTECT, related_name="remittance")
    at = models.DateTimeField()
    actor = models.ForeignKey("hall.Staff", models.PROTECT, related_name="+")
    transfer_reference = models.CharField(max_length=60, blank=True)

    class Meta:
        ordering = ["id"]


class Cheque(models.Model):
    """A cheque is a line of the register. One that was spoiled while blank has no amount."""

    number = models.PositiveBigIntegerField(unique=True)
    at = models.DateTimeField()
    actor = models.ForeignKey("hall.Staff", models.PROTECT, related_name="+")
    amount_cents = models.PositiveBigIntegerField(default=0)
    payment = models.ForeignKey(Payment, models.PROTECT, null=True, related_name="cheques")
    remittance = models.ForeignKey(Remittance, models.PROTECT, null=True, related_name="cheques")
    spoiled_at = models.DateTimeField(null=True)
    spoiled_by = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    spoil_reason = models.CharField(max_length=500, blank=True)

    class Meta:
        ordering = ["number"]


class SlipPrint(History):
    """This records one printing of a prize's slip. A second that says the same is a copy."""

    prize = models.ForeignKey(Prize, models.PROTECT, related_name="prints")
    at = models.DateTimeField()
    actor = models.ForeignKey("hall.Staff", models.PROTECT, related_name="+")
    copy = models.BooleanField()
    status = models.CharField(max_length=10, choices=Prize.Status)
    amount_cents = models.PositiveBigIntegerField()

    class Meta:
        ordering = ["id"]


class WinnerDetails(models.Model):
    """Only this row says who a winner is, so deleting it forgets them."""

    prize = models.OneToOneField(Prize, models.PROTECT, related_name="winner")
    at = models.DateTimeField()
    name = models.CharField(max_length=120)
    address = models.CharField(max_length=300, blank=True)
    phone = models.CharField(max_length=40, blank=True)
    id_kind = models.CharField(max_length=60, blank=True)
    fro_reference = models.CharField(max_length=60, blank=True)
