"""These models record what each close awards, who is owed it, and what holds it up."""

from django.db import models

from core.audit.history import History
from verification.claims.models import Claim, Closing


class Purse(models.Model):
    """A purse is one sum that a close divides, such as the part's own prize or a pot."""

    class Kind(models.TextChoices):
        PRIZE = "prize"
        EARLY = "early"  # In the prize's place, for a bingo before a pot's designated call.
        SECOND = "second"  # For the second bingo of a part that plays on for one.
        POT = "pot"
        DISPUTE = "dispute"
        LINK_MAIN = "link_main"
        LINK_POT = "link_pot"

    OWN = (Kind.PRIZE, Kind.EARLY, Kind.SECOND)  # The part's own prizes, to which pay levels apply.
    LINKED = (Kind.LINK_MAIN, Kind.LINK_POT)  # The link rules on these, and the hall does not.

    closing = models.ForeignKey(Closing, models.PROTECT, related_name="purses")
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=80)
    play = models.ForeignKey("progressives.PotPlay", models.PROTECT, null=True, related_name="+")
    amount_cents = models.PositiveBigIntegerField()
    winners = models.ManyToManyField(Claim, related_name="purses")
    # What the hall has paid on top: to round shares up, and where one could not be taken back.
    rounding_cents = models.BigIntegerField(default=0)
    overpaid_cents = models.BigIntegerField(default=0)
    # What the winning cards' pay levels and minimum payouts added to it, or took off it.
    levels_cents = models.BigIntegerField(default=0)
    # A new ruling may give a pot's prize when the pot can no longer pay it. The hall then books
    # it as an error, less the consolation that it replaces.
    at_halls_cost = models.BooleanField(default=False)
    in_place_of_cents = models.PositiveBigIntegerField(default=0)
    elsewhere_cents = models.PositiveBigIntegerField(default=0)  # Other halls' part of it.

    class Meta:
        ordering = ["id"]

    @property
    def whole_cents(self) -> int:
        return self.amount_cents + self.elsewhere_cents

    @property
    def is_pot(self) -> bool:
        return self.play_id is not None or self.kind == Purse.Kind.LINK_POT


class Prize(models.Model):
    """A prize is a numbered slip for what one player won at one close.

    Its amount is the sum of its lines. A side game's prize has no close, claim or lines, and names
    the game and what was won instead.
    """

    class Status(models.TextChoices):
        OWED = "owed"
        PAID = "paid"
        CANCELLED = "cancelled"

    number = models.PositiveBigIntegerField(unique=True)
    session = models.ForeignKey(
        "bingo_sessions.BingoSession", models.PROTECT, related_name="prizes"
    )
    closing = models.ForeignKey(Closing, models.PROTECT, null=True, related_name="prizes")
    player = models.ForeignKey(Claim, models.PROTECT, null=True, related_name="prizes")
    side_game = models.CharField(max_length=60, blank=True)
    side_prize = models.CharField(max_length=60, blank=True)
    side_goods = models.BooleanField(default=False)  # `side_prize` names merchandise.
    account = models.ForeignKey("sales.PlayerAccount", models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField()
    amount_cents = models.PositiveBigIntegerField(default=0)
    status = models.CharField(max_length=10, choices=Status, default=Status.OWED, db_index=True)
    cancelled_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]


class PrizeLine(History):
    """A line is a share of a purse. If the purse is divided again, a new line holds the change."""

    prize = models.ForeignKey(Prize, models.PROTECT, related_name="lines")
    purse = models.ForeignKey(Purse, models.PROTECT, related_name="lines")
    amount_cents = models.BigIntegerField()
    at = models.DateTimeField(null=True)  # Without it, the line is as old as its slip.

    class Meta:
        ordering = ["id"]


class Hold(models.Model):
    """A hold is something that must be done before a prize is paid."""

    class Kind(models.TextChoices):
        FRO = "fro"
        SIGNATURE = "signature"
        MANAGER = "manager"  # An unsigned ticket.
        REVIEW = "review"  # The paymaster has asked for a manager.
        RULING = "ruling"  # Its close has been judged again, and the result differs.
        LINK = "link"  # The link has yet to give its result, or a new ruling.

    BY_AMOUNT = (Kind.FRO, Kind.SIGNATURE)  # The size of a prize calls for these.

    class Result(models.TextChoices):
        CLEAR = "clear"
        WITHHOLD = "withhold"
        SIGNED = "signed"
        ALLOWED = "allowed"
        DISALLOWED = "disallowed"

    prize = models.ForeignKey(Prize, models.PROTECT, related_name="holds")
    kind = models.CharField(max_length=10, choices=Kind)
    released_at = models.DateTimeField(null=True)
    released_by = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")

    # The record of its release. What identifies the winner is in `WinnerDetails`.
    result = models.CharField(max_length=10, choices=Result, blank=True)
    withheld_cents = models.PositiveBigIntegerField(default=0)
    photo_id_seen = models.BooleanField(default=False)
    question = models.CharField(max_length=500, blank=True)
    reason = models.CharField(max_length=500, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["prize", "kind"], name="one_hold_a_kind")]
