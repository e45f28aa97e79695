"""These models store pots, their moves and approvals, and each session's play for them."""

from functools import cached_property

from django.db import models

from core.audit.history import History
from progressives.rules.plan import PotPlan
from progressives.rules.state import PotState


class PotFigures(models.Model):
    balance_cents = models.PositiveBigIntegerField()
    seed_cents = models.PositiveBigIntegerField()
    count = models.PositiveSmallIntegerField()
    capped_on = models.DateField(null=True)
    capped_sessions = models.PositiveIntegerField(default=0)
    unwon_sessions = models.PositiveSmallIntegerField(default=0)
    unwon_on = models.DateField(null=True)
    played_off_on = models.DateField(null=True)

    class Meta:
        abstract = True

    @property
    def state(self) -> PotState:
        return PotState(
            self.balance_cents,
            self.seed_cents,
            self.count,
            self.capped_on,
            self.capped_sessions,
            self.unwon_sessions,
            self.unwon_on,
            self.played_off_on,
        )


class Pot(PotFigures):
    """A pot's figures are those of its last move."""

    code = models.CharField(max_length=60, unique=True)
    settings = models.JSONField()
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    @cached_property
    def plan(self) -> PotPlan:
        return PotPlan.model_validate(self.settings)

    @property
    def name(self) -> str:
        return self.plan.name


class PotApproval(History):
    """This records the regulator's approval of one set of rules for a pot."""

    pot = models.ForeignKey(Pot, models.PROTECT, related_name="approvals")
    reference = models.CharField(max_length=60)
    approved_on = models.DateField()
    settings = models.JSONField()
    terms = models.JSONField()  # It was given for these card prices and parts.
    at = models.DateTimeField()
    actor = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["id"]


class PotPlay(models.Model):
    """This is a pot in one session, under the settings that the session opened with."""

    class Status(models.TextChoices):
        ESTIMATE = "estimate"
        LOCKED = "locked"
        PLAYED = "played"  # A lucky-number pot can still be won after this.
        WON = "won"

    session = models.ForeignKey(
        "bingo_sessions.BingoSession", models.PROTECT, related_name="pot_plays"
    )
    pot = models.ForeignKey(Pot, models.PROTECT, related_name="plays")
    frozen_settings = models.JSONField()
    indicator = models.PositiveSmallIntegerField(null=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.ESTIMATE)
    # The date of the latest play-off that this session is, or comes after.
    play_off_on = models.DateField(null=True)

    # These are locked as the pot's first game starts.
    locked_entry = models.BigIntegerField(null=True)
    sales_cents = models.PositiveBigIntegerField(default=0)
    share_cents = models.PositiveBigIntegerField(default=0)
    prize_cents = models.PositiveBigIntegerField(default=0)
    count = models.PositiveSmallIntegerField(default=0)
    must_go = models.BooleanField(default=False)

    class Meta:
        ordering = ["pot_id"]
        constraints = [models.UniqueConstraint(fields=["session", "pot"], name="one_play_a_pot")]
        indexes = [models.Index(fields=["pot", "locked_entry"])]

    @cached_property
    def plan(self) -> PotPlan:
        return PotPlan.model_validate(self.frozen_settings)


class PotMove(PotFigures, History):
    """A move is a line of a pot's control sheet, with the figures that it left."""

    class Kind(models.TextChoices):
        OPENING = "opening"
        ADJUSTED = "adjusted"
        COMPLETED = "completed"
        UNWON = "unwon"
        WON = "won"
        LATE_SALES = "late_sales"
        UNDONE = "undone"
        UNREFUNDED = "unrefunded"  # A game was sold and never completed.
        DEAL_STEP = "deal_step"
        DEAL_WON = "deal_won"
        ACE_SHARE = "ace_share"
        ACE_WON = "ace_won"

    pot = models.ForeignKey(Pot, models.PROTECT, related_name="moves")
    play = models.ForeignKey(PotPlay, models.PROTECT, null=True, related_name="moves")
    # A side game has no play. Its moves name its session, and their transfers name its game.
    session = models.ForeignKey(
        "bingo_sessions.BingoSession", models.PROTECT, null=True, related_name="+"
    )
    game_ref = models.CharField(max_length=40, blank=True, default="")
    kind = models.CharField(max_length=10, choices=Kind)
    undoes = models.OneToOneField("self", models.PROTECT, null=True, related_name="undone_by")
    at = models.DateTimeField()
    business_date = models.DateField()
    actor = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    approver = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    reason = models.CharField(max_length=500, blank=True)
    added_cents = models.BigIntegerField(default=0)
    guarantee_cents = models.BigIntegerField(default=0)
    paid_cents = models.BigIntegerField(default=0)

    class Meta:
        ordering = ["id"]

    @property
    def ref(self) -> str:
        """Return what its transfers are filed under."""
        return self.game_ref or f"pot_move:{self.id}"


class CountAdvance(History):
    """This records a day on which a daily count rose. No prize is worked out from it."""

    pot = models.ForeignKey(Pot, models.PROTECT, related_name="advances")
    day = models.DateField()
    count = models.PositiveSmallIntegerField()
    capped_on = models.DateField()
    at = models.DateTimeField()

    class Meta:
        ordering = ["day"]
        constraints = [models.UniqueConstraint(fields=["pot", "day"], name="one_advance_a_day")]
