"""This model records a dispute and the ruling on it."""

from django.db import models

from verification.claims.models import Claim, Closing

CARD_FIELDS = ("perm_id", "face_number", "squares", "no_perm", "more_faces", "call_back")


class Dispute(models.Model):
    """A dispute is a player's case for a share of a part that has closed."""

    closing = models.ForeignKey(Closing, models.PROTECT, related_name="disputes")
    at = models.DateTimeField()
    opened_by = models.ForeignKey("hall.Staff", models.PROTECT, related_name="+")
    # This is the story of what happened, and not a player's account.
    account = models.CharField(max_length=500)
    perm = models.ForeignKey("games.Perm", models.PROTECT, null=True, related_name="+")
    face_number = models.PositiveIntegerField(null=True)
    squares = models.JSONField(null=True)
    no_perm = models.CharField(max_length=60, blank=True, default="")
    more_faces = models.JSONField(default=list)
    call_back = models.JSONField(null=True)  # The witnesses, if the card was read back.
    completed_on = models.PositiveSmallIntegerField(null=True)
    pay_level_bp = models.PositiveIntegerField(default=100_00)

    ruled_at = models.DateTimeField(null=True)
    ruled_by = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    ruling = models.CharField(max_length=500, blank=True)
    award_cents = models.PositiveBigIntegerField(default=0)
    claim = models.OneToOneField(Claim, models.PROTECT, null=True, related_name="dispute")

    class Meta:
        ordering = ["id"]

    def take_card(self, claim: Claim) -> None:
        for name in CARD_FIELDS:
            setattr(self, name, getattr(claim, name))

    def as_claim(self) -> Claim:
        """Return the disputed card as an unsaved claim, so that it is judged like any other."""
        return Claim(part=self.closing.part, **{name: getattr(self, name) for name in CARD_FIELDS})
