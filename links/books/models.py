"""These models record what each linked game came to, the pot's moves, and the statements."""

from functools import cached_property

from django.db import models

from core.audit.history import History
from links.books.messages import Statement
from links.books.rules.lines import SettlementLine


class BookedGame(models.Model):
    """This is a linked game whose prizes were locked, as this hall's books have it."""

    link = models.ForeignKey("links.Link", models.PROTECT, related_name="booked_games")
    number = models.PositiveBigIntegerField()
    game = models.OneToOneField("games.Game", models.PROTECT, related_name="+")
    business_date = models.DateField(db_index=True)
    main_cents = models.BigIntegerField(default=0)
    pot_cents = models.BigIntegerField(default=0)
    pot_count = models.PositiveSmallIntegerField(default=0)
    won_on = models.PositiveSmallIntegerField(null=True)
    pot_won = models.BooleanField(default=False)
    decided = models.BooleanField(default=False)  # It has been won, or has ended with no winner.
    winners = models.JSONField(default=list)  # Their halls' names.

    class Meta:
        ordering = ["id"]

    @property
    def own_ref(self) -> str:
        """Return the ledger's ref for this hall's own line."""
        return f"linked_game:{self.id}"

    @property
    def host_ref(self) -> str:
        """Return the ledger's ref for what the host books as the keeper of the link's money."""
        return f"hosted_game:{self.id}"


class BookedLine(models.Model):
    """This is one hall's line for a game. A member keeps its own, and the host keeps them all."""

    booked = models.ForeignKey(BookedGame, models.PROTECT, related_name="lines")
    hall = models.PositiveSmallIntegerField()
    stored_line = models.JSONField()
    # Only the host uses these: the line as far as its statements have it, and whether that is all.
    stored_stated = models.JSONField(null=True)
    stated = models.BooleanField(default=False)

    class Meta:
        ordering = ["booked_id", "hall"]
        constraints = [models.UniqueConstraint(fields=["booked", "hall"], name="one_line_a_hall")]

    @cached_property
    def line(self) -> SettlementLine:
        return SettlementLine.model_validate(self.stored_line)

    @property
    def as_stated(self) -> SettlementLine | None:
        return SettlementLine.model_validate(self.stored_stated) if self.stored_stated else None


class LinkPotMove(History):
    """A move is a line of the control sheet of a link's pot, and the only way that it changes."""

    class Kind(models.TextChoices):
        GAME = "game"
        OPENING = "opening", "Opening balance"
        SEED = "seed", "Put in by the host"
        TAKEN_BACK = "taken_back", "Taken back by the host"
        SHARED_OUT = "shared_out", "Shared out among the halls"

    link = models.ForeignKey("links.Link", models.PROTECT, related_name="pot_moves")
    booked = models.ForeignKey(BookedGame, models.PROTECT, null=True, related_name="pot_moves")
    kind = models.CharField(max_length=10, choices=Kind)
    at = models.DateTimeField()
    business_date = models.DateField()
    added_cents = models.BigIntegerField(default=0)
    paid_cents = models.BigIntegerField(default=0)
    # What the host made up, because a later game had played for the pot before a new ruling.
    shortfall_cents = models.BigIntegerField(default=0)
    balance_cents = models.PositiveBigIntegerField()
    reason = models.CharField(max_length=500, blank=True)
    actor = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    approver = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["id"]


class KeptStatement(models.Model):
    """This is a settlement statement, which is the same in every hall."""

    link = models.ForeignKey("links.Link", models.PROTECT, related_name="statements")
    number = models.PositiveIntegerField()
    month = models.DateField()
    stored_statement = models.JSONField()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["link", "number"], name="one_statement_a_number")
        ]

    @cached_property
    def statement(self) -> Statement:
        return Statement.model_validate(self.stored_statement)

    @property
    def ref(self) -> str:
        return f"link_statement:{self.id}"
