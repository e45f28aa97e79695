"""These models record raffles, each session's round of one, and its sales and draws."""

from functools import cached_property

from django.db import models

from core.audit.history import History
from core.money import dollars
from core.versions import version_of
from tickets.raffles.rules.cards import DECK
from tickets.raffles.rules.plan import RafflePlan, RaffleRates


class Raffle(models.Model):
    code = models.CharField(max_length=60, unique=True)
    settings = models.JSONField()

    class Meta:
        ordering = ["id"]

    @cached_property
    def plan(self) -> RafflePlan:
        return RafflePlan.model_validate(self.settings)

    @property
    def version(self) -> str:
        return version_of(self.plan)


class RaffleRound(models.Model):
    """A round is a raffle in one session. Its terms are fixed by its first sale."""

    class Status(models.TextChoices):
        SELLING = "selling", "On sale"
        CLOSED = "closed", "Sales closed"
        DRAWN = "drawn", "Drawn"
        AWARDED = "awarded", "Won"
        CANCELLED = "cancelled", "Cancelled"

    UNDRAWN = (Status.SELLING, Status.CLOSED)

    raffle = models.ForeignKey(Raffle, models.PROTECT, related_name="rounds")
    session = models.ForeignKey(
        "bingo_sessions.BingoSession", models.PROTECT, related_name="raffle_rounds"
    )
    frozen_settings = models.JSONField()
    status = models.CharField(max_length=10, choices=Status, default=Status.SELLING)
    cancel_reason = models.CharField(max_length=500, blank=True)

    # These are net of voids and refunds.
    tickets = models.PositiveIntegerField(default=0)
    sales_cents = models.PositiveBigIntegerField(default=0)

    # These stand while it is won. `deck` counts the raffle's decks, from 1.
    prize = models.OneToOneField("verification.Prize", models.PROTECT, null=True, related_name="+")
    pot_share = models.OneToOneField(
        "progressives.PotMove", models.PROTECT, null=True, related_name="+"
    )
    deck = models.PositiveIntegerField(null=True)
    card = models.CharField(max_length=3, blank=True)
    pot_win = models.OneToOneField(
        "progressives.PotMove", models.PROTECT, null=True, related_name="+"
    )
    pot_prize = models.OneToOneField(
        "verification.Prize", models.PROTECT, null=True, related_name="+"
    )

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["session", "raffle"], name="one_round_a_raffle")
        ]

    def __str__(self) -> str:
        return self.plan.name

    @cached_property
    def plan(self) -> RafflePlan:
        return RafflePlan.model_validate(self.frozen_settings)

    @property
    def rates(self) -> RaffleRates:
        return self.plan.rates_on(self.session.business_date)

    @property
    def prize_cents(self) -> int:
        return self.rates.prize_from(self.sales_cents)

    @property
    def to_come_cents(self) -> int:
        """The prize and the pot's share, while they are promised but not yet booked."""
        shares = self.prize_cents + self.rates.pot_share_from(self.sales_cents)
        return shares if self.is_unfinished else 0

    @property
    def money(self) -> tuple[int, int, int]:
        """Its sales, its prize and what it put into its pot, as `accounts.RAFFLES` has them."""
        moves = [move for move in (self.pot_share, self.pot_win) if move]
        into_pot = sum(move.added_cents + move.guarantee_cents for move in moves)
        return self.sales_cents, self.prize.amount_cents if self.prize else 0, into_pot

    @property
    def outcome(self) -> str:
        if self.status == self.Status.CANCELLED and self.sales_cents:
            return f"Cancelled, with {dollars(self.sales_cents)} not yet refunded"
        won_with = f", with the {DECK[self.card].lower()}" if self.card else ""
        return self.get_status_display() + won_with

    @property
    def is_selling(self) -> bool:
        return self.status == self.Status.SELLING and self.session.is_open

    @property
    def is_unfinished(self) -> bool:
        """Whether players hold tickets, and are waiting for a winner."""
        return bool(self.tickets) and self.status in (*self.UNDRAWN, self.Status.DRAWN)


class RaffleSale(models.Model):
    """A sale is a run of tickets, from `first_number` to `number`. Only a void changes it."""

    round = models.ForeignKey(RaffleRound, models.PROTECT, related_name="sales")
    first_number = models.PositiveBigIntegerField()
    number = models.PositiveBigIntegerField(unique=True)
    at = models.DateTimeField()
    drawer = models.ForeignKey("sales.Drawer", models.PROTECT, related_name="+")
    # If it was in a till's basket, that receipt took its money.
    receipt = models.ForeignKey("sales.Sale", models.PROTECT, null=True, related_name="+")
    total_cents = models.PositiveIntegerField()
    card_reference = models.CharField(max_length=40, blank=True)  # Blank for cash.

    voided_at = models.DateTimeField(null=True)
    voided_by = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    void_reason = models.CharField(max_length=500, blank=True)

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        if self.first_number == self.number:
            return f"Ticket {self.number}"
        return f"Tickets {self.first_number} to {self.number}"

    @property
    def numbers(self) -> range:
        return range(self.first_number, self.number + 1)

    @property
    def ref(self) -> str:
        return f"raffle_sale:{self.first_number}"


class RaffleDraw(History):
    """This records a stub taken from the drum. A round's last one is its winner."""

    round = models.ForeignKey(RaffleRound, models.PROTECT, related_name="draws")
    ticket = models.PositiveBigIntegerField()
    at = models.DateTimeField()
    actor = models.ForeignKey("hall.Staff", models.PROTECT, related_name="+")
    witness = models.ForeignKey("hall.Staff", models.PROTECT, related_name="+")
    reason = models.CharField(max_length=500, blank=True)  # Why the one before it fell.
    mistyped = models.BooleanField(default=False)  # The one before it was never drawn.

    class Meta:
        ordering = ["id"]
