"""These models record a session's equipment check, tray counts, ball sheets and door prizes."""

from django.db import models

from core.audit.history import History

SESSION = "bingo_sessions.BingoSession"


class EquipmentCheck(History):
    """This records that three people saw the blower work, with each of the 75 balls once."""

    session = models.OneToOneField(SESSION, models.PROTECT, related_name="equipment_check")
    at = models.DateTimeField()
    caller = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    official = models.ForeignKey("hall.Staff", models.PROTECT, related_name="+")
    player = models.CharField(max_length=60)


class TrayCount(History):
    """This records a count of the tray, made with a neutral witness, beside the board's count."""

    game = models.ForeignKey("games.Game", models.PROTECT, related_name="tray_counts")
    at = models.DateTimeField()
    actor = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    witness = models.CharField(max_length=60)
    in_tray = models.PositiveSmallIntegerField()
    on_board = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["id"]


class BallSheet(models.Model):
    """A Ball Verification Sheet is the stretch of the call log for which the video was down."""

    session = models.ForeignKey(SESSION, models.PROTECT, related_name="ball_sheets")
    witness = models.CharField(max_length=60)
    started_at = models.DateTimeField()
    # These are ids in the call log. The sheet runs from just after the first, to the second.
    after_entry = models.BigIntegerField()
    last_entry = models.BigIntegerField(null=True)
    signed_at = models.DateTimeField(null=True)
    signed_by = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["id"]


class DoorPrize(models.Model):
    """This is one draw. If nobody comes forward, the prize is drawn again as another row."""

    class Status(models.TextChoices):
        DRAWN = "drawn"
        PAID = "paid"
        ON_A_SLIP = "on_a_slip"  # It is large enough to be held, so the paymaster's queue has it.
        UNCLAIMED = "unclaimed"

    session = models.ForeignKey(SESSION, models.PROTECT, related_name="door_prizes")
    name = models.CharField(max_length=60)
    amount_cents = models.PositiveIntegerField()
    merchandise = models.BooleanField()
    at = models.DateTimeField()
    drawn_by = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    entries = models.PositiveIntegerField()
    sale = models.ForeignKey("sales.Sale", models.PROTECT, related_name="door_prizes")
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAWN)
    slip = models.OneToOneField("verification.Prize", models.PROTECT, null=True, related_name="+")
    settled_at = models.DateTimeField(null=True)
    settled_by = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    @property
    def receipt(self) -> int:
        return self.sale.number

    @property
    def prize_number(self) -> int | None:
        return self.slip.number if self.slip else None

    @property
    def is_large(self) -> bool:
        return self.amount_cents >= self.session.rules.hold_from_cents
