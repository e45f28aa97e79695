from django.db import models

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
