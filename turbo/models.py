"""These models record Turbo's games, cards and claims."""

from django.db import models

from core.audit.history import History
from games.rules.faces import Squares, unpack


class TurboSession(models.Model):
    """This is Turbo Challenge beside one session. At most one in the hall is on."""

    session = models.OneToOneField(
        "bingo_sessions.BingoSession", models.PROTECT, related_name="turbo"
    )
    on = models.BooleanField(default=False)
    # When the next ball, close or start is due. Null while it waits for staff.
    due_at = models.DateTimeField(null=True)
    waiting = models.CharField(max_length=100, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["on"], condition=models.Q(on=True), name="one_turbo_on")
        ]


class TurboGame(models.Model):
    class Status(models.TextChoices):
        SELLING = "selling", "On sale"
        PLAYING = "playing", "In play"
        CLAIMED = "claimed", "Bingo"  # The balls have stopped, and other winners may still claim.
        WON = "won", "Won"
        UNCLAIMED = "unclaimed", "Unclaimed, refunded"
        CANCELLED = "cancelled", "Cancelled, refunded"

    IN_PLAY = (Status.PLAYING, Status.CLAIMED)
    UNFINISHED = (Status.SELLING, *IN_PLAY)
    REFUNDED = (Status.UNCLAIMED, Status.CANCELLED)

    session = models.ForeignKey(
        "bingo_sessions.BingoSession", models.PROTECT, related_name="turbo_games"
    )
    number = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.SELLING)
    calls = models.JSONField(default=list)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    # Set when it is won. The last three are its line of the pot's control sheet.
    prize_cents = models.PositiveBigIntegerField(default=0)
    pot_added_cents = models.PositiveBigIntegerField(default=0)
    pot_paid_cents = models.PositiveBigIntegerField(default=0)
    pot_left_cents = models.PositiveBigIntegerField(default=0)
    prizes = models.ManyToManyField("verification.Prize", related_name="turbo_games")

    class Meta:
        ordering = ["id"]

    @property
    def ref(self) -> str:
        return f"turbo_game:{self.id}"

    @property
    def held_cards(self) -> "models.QuerySet[TurboCard]":
        return self.cards.filter(returned=None)


class TurboCard(History):
    game = models.ForeignKey(TurboGame, models.PROTECT, related_name="cards", db_index=False)
    account = models.ForeignKey("sales.PlayerAccount", models.PROTECT, related_name="turbo_cards")
    at = models.DateTimeField()
    price_cents = models.PositiveIntegerField()
    packed = models.BinaryField(max_length=24)
    likeness = models.BinaryField(max_length=24)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["game", "likeness"], name="no_turbo_card_twice")
        ]

    @property
    def squares(self) -> Squares:
        return unpack(bytes(self.packed))


class TurboReturn(History):
    """This records a card refunded before its game began, for a player who had to stop."""

    card = models.OneToOneField(TurboCard, models.PROTECT, related_name="returned")
    at = models.DateTimeField()
    reason = models.CharField(max_length=500)

    class Meta:
        ordering = ["id"]


class TurboShutters(models.Model):
    """These shutters are kept only for a spare device. A claim brings its own shutters."""

    card = models.OneToOneField(TurboCard, models.PROTECT, related_name="shutters")
    mask = models.IntegerField()


class TurboClaim(History):
    """A claim names a winning card. One with no card was a false claim."""

    game = models.ForeignKey(TurboGame, models.PROTECT, related_name="claims")
    account = models.ForeignKey("sales.PlayerAccount", models.PROTECT, related_name="+")
    card = models.OneToOneField(TurboCard, models.PROTECT, null=True, related_name="claim")
    at = models.DateTimeField()
    claimed_on = models.PositiveSmallIntegerField()
    completed_on = models.PositiveSmallIntegerField(null=True)
    line = models.IntegerField(default=0)

    class Meta:
        ordering = ["id"]
