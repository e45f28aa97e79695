"""This model records each side prize that has been given."""

from django.db import models

from games.prizes.side import SIDE_PRIZE_TITLES, SidePrizePlan
from verification.claims.models import Claim
from verification.prizes.models.prizes import Prize


class SideAward(models.Model):
    """An award is one side prize of one game, with a slip for each player who gets it."""

    class Status(models.TextChoices):
        STANDING = "standing"
        LAPSED = "lapsed"  # What it rested on proved untrue. It stands again if that is undone.
        TAKEN_BACK = "taken_back"  # It was entered wrongly or went unclaimed, so it is due again.

    game = models.ForeignKey("games.Game", models.PROTECT, related_name="side_awards")
    kind = models.CharField(max_length=20)
    key = models.CharField(max_length=80)  # Which of the game's side prizes it is. See `Earned`.
    at = models.DateTimeField()
    actor = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    amount_cents = models.PositiveBigIntegerField()  # Of each slip.
    players = models.PositiveSmallIntegerField()
    winner = models.ForeignKey(Claim, models.PROTECT, null=True, related_name="+")
    sale = models.ForeignKey("sales.Sale", models.PROTECT, null=True, related_name="+")
    entries = models.PositiveIntegerField(null=True)  # How many receipts `sale` was drawn from.
    witness = models.CharField(max_length=60, blank=True)
    slips = models.ManyToManyField(Prize, related_name="side_awards")
    status = models.CharField(max_length=10, choices=Status, default=Status.STANDING)
    reason = models.CharField(max_length=500, blank=True)  # Why it was taken back.

    class Meta:
        ordering = ["id"]

    @property
    def plan(self) -> SidePrizePlan:
        return next(plan for plan in self.game.side_prize_plans if plan.kind == self.kind)

    @property
    def words(self) -> str:
        return self.plan.won(cents=self.amount_cents, slips=self.players, receipt=self.receipt)

    @property
    def title(self) -> str:
        return SIDE_PRIZE_TITLES[self.kind]

    @property
    def receipt(self) -> int | None:
        return self.sale.number if self.sale else None

    @property
    def account_id(self) -> int | None:
        """Return the account of whoever gets it, if they play on one."""
        if self.sale:
            return self.sale.player_id
        dealt = self.winner.dealt if self.winner and self.plan.goes_to_the_winner else None
        return dealt.account_id if dealt else None

    def slips_that_are(self, *statuses: str) -> list[Prize]:
        return [slip for slip in self.slips.all() if slip.status in statuses]
