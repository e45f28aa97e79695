from django.db import models

from core.audit.history import History


class Transfer(History):
    """Money from one account (the credit) to another (the debit), so the books always balance."""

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
            # An account's balance, today's or any day's, is summed from these alone.
            models.Index(name="transfer_debits", fields=["debit", "business_date", "amount_cents"]),
            models.Index(
                name="transfer_credits", fields=["credit", "business_date", "amount_cents"]
            ),
            models.Index(name="transfer_by_session", fields=["session_id", "entry_number"]),
            # Reports sum a year from this alone, in its own order.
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
        """What its audit entry vouches for."""
        what = [self.business_date.isoformat(), self.session_id, self.kind, self.ref]
        return [*what, self.debit, self.credit, self.amount_cents]
