"""These models hold the ledger's transfers, and the months that take no more of them."""

from django.db import models

from core.audit.history import History


class Transfer(History):
    """A transfer takes money from one account (the credit) to another (the debit).

    Each row has both sides, so the books always balance.
    """

    at = models.DateTimeField()
    entry_number = models.BigIntegerField(db_index=True)
    business_date = models.DateField()
    session_id = models.BigIntegerField(null=True)
    kind = models.CharField(max_length=30)
    ref = models.CharField(max_length=80, db_index=True)
    debit = models.CharField(max_length=80)
    credit = models.CharField(max_length=80)
    amount_cents = models.BigIntegerField()

    class Meta:
        indexes = [
            # An account's balance on any day is summed from these two indexes, without the table.
            models.Index(name="transfer_debits", fields=["debit", "business_date", "amount_cents"]),
            models.Index(
                name="transfer_credits", fields=["credit", "business_date", "amount_cents"]
            ),
            models.Index(name="transfer_by_session", fields=["session_id", "entry_number"]),
            # Reports sum a year from this index alone, in its own order.
            models.Index(
                name="transfer_sums",
                fields=["business_date", "session_id", "kind", "credit", "debit", "amount_cents"],
            ),
        ]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(amount_cents__gt=0), name="transfer_positive"
            ),
            models.CheckConstraint(
                condition=~models.Q(debit=models.F("credit")), name="transfer_between_two"
            ),
        ]

    def sealed_facts(self) -> list[object]:
        """Return the fields that the hash in this transfer's audit entry covers."""
        what = [self.business_date.isoformat(), self.session_id, self.kind, self.ref]
        return [*what, self.debit, self.credit, self.amount_cents]


class ClosedMonth(History):
    """Nothing more is booked in a closed month. `month` is its first day."""

    month = models.DateField(unique=True)
