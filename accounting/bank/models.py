"""These models store the lines of the bank's statements, and what each was matched to."""

from django.db import models


class BankMatch(models.Model):
    """A match joins lines of a statement to entries in the books that come to the same sum.

    One that has only lines, or only entries, sets them aside for a `reason`. It moves no money.
    """

    reason = models.CharField(max_length=500, blank=True)
    by_hand = models.BooleanField()
    at = models.DateTimeField()

    class Meta:
        ordering = ["id"]


class BankLine(models.Model):
    day = models.DateField(db_index=True)
    description = models.CharField(max_length=200, blank=True)
    cheque_number = models.PositiveBigIntegerField(null=True)
    amount_cents = models.BigIntegerField()  # Below zero, it left the bank.
    match = models.ForeignKey(BankMatch, models.SET_NULL, null=True, related_name="lines")

    class Meta:
        ordering = ["day", "id"]


class MatchedEntry(models.Model):
    """This marks an entry in the books as matched, by the first of its transfers at the bank."""

    transfer = models.OneToOneField("ledger.Transfer", models.PROTECT, related_name="+")
    match = models.ForeignKey(BankMatch, models.CASCADE, related_name="entries")
