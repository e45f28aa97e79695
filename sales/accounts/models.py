"""These models store players' accounts, their devices and the faces dealt to them."""

from django.db import models

from core import clock
from core.audit.history import History
from games.rules.faces import Squares, unpack
from ledger import accounts
from sales.accounts.rules.players import Limit, in_groups


class PlayerAccount(models.Model):
    """An account belongs to a player who uses a device. Its balance is kept only in the ledger."""

    code = models.CharField(max_length=13, unique=True)
    pin_hash = models.CharField(max_length=128)
    name = models.CharField(max_length=60)
    born_on = models.DateField(null=True)  # Erased, with the name, when it is closed.
    opened_at = models.DateTimeField()
    opened_by = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    closed_at = models.DateTimeField(null=True)

    limit_cents = models.PositiveIntegerField(null=True)
    next_limit_cents = models.PositiveIntegerField(null=True)
    next_limit_from = models.DateTimeField(null=True)
    excluded_until = models.DateField(null=True)  # The last day of a self-exclusion.

    pairing_code = models.CharField(max_length=9, null=True, unique=True)
    pairing_ends_at = models.DateTimeField(null=True)
    pairing_by = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")

    # This is the number of the last audit entry that changed what its device shows.
    changed_entry = models.BigIntegerField(default=0, db_index=True)

    class Meta:
        ordering = ["id"]

    @property
    def ledger_account(self) -> str:
        return accounts.player(self.id)

    @property
    def spaced_code(self) -> str:
        return in_groups(self.code, 4)

    @property
    def limit(self) -> Limit:
        return Limit(self.limit_cents, self.next_limit_cents, self.next_limit_from).at(clock.now())


class AccountMove(History):
    """An account move is a deposit, a cash-out or an instant game.

    Sales, refunds and prizes also move a balance, but have records of their own.
    """

    class Kind(models.TextChoices):
        DEPOSIT = "top_up"  # A "deposit", in the ledger, is cash taken to the bank.
        CASH_OUT = "cash_out"
        INSTANT = "instant_game"

    account = models.ForeignKey(PlayerAccount, models.PROTECT, related_name="moves")
    kind = models.CharField(max_length=20, choices=Kind)
    at = models.DateTimeField()
    actor = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    drawer = models.ForeignKey("sales.Drawer", models.PROTECT, null=True, related_name="+")
    amount_cents = models.PositiveIntegerField()
    cash_cents = models.PositiveIntegerField(default=0)  # What changed hands, after rounding.
    card_cents = models.PositiveIntegerField(default=0)
    reference = models.CharField(max_length=110, blank=True)  # The terminal's, or the game's.
    exception = models.CharField(max_length=500, blank=True)  # Why it was paid after its day.

    class Meta:
        ordering = ["id"]

    @property
    def ref(self) -> str:
        return f"account:{self.id}"


class Devices(models.QuerySet["Device"]):
    def in_use(self) -> "Devices":
        return self.filter(ended_at=None).exclude(good_until__lte=clock.now())


class Device(models.Model):
    """A device is one pairing of a browser with an account. Once ended, it never works again."""

    class End(models.TextChoices):
        MOVED = "moved", "Moved to another device"
        DISABLED = "disabled", "Disabled by staff"
        LEFT = "left", "Signed out"
        EXCLUDED = "excluded", "Self-excluded"
        LOCKED = "locked", "Too many wrong PINs"

    account = models.ForeignKey(PlayerAccount, models.PROTECT, related_name="devices")
    token_hash = models.CharField(max_length=64, unique=True)
    paired_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    end = models.CharField(max_length=10, choices=End, blank=True)
    # Set when its token travels on plain HTTP, where others may have read it.
    good_until = models.DateTimeField(null=True)

    objects = Devices.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["account"], condition=models.Q(ended_at=None), name="one_device_at_a_time"
            )
        ]


class DealtFace(History):
    """A dealt face is played on a device, for as long as its `unit` of the sale is still held."""

    game = models.ForeignKey("games.Game", models.PROTECT, related_name="dealt", db_index=False)
    account = models.ForeignKey(PlayerAccount, models.PROTECT, related_name="faces", db_index=False)
    line = models.ForeignKey("sales.SaleLine", models.PROTECT, related_name="faces")
    unit = models.PositiveIntegerField()  # From 0. A refund takes the last units first.
    number = models.PositiveIntegerField()
    packed = models.BinaryField(max_length=48)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_dealt_face_a_number"),
        ]
        indexes = [models.Index(fields=["account", "game"], name="faces_of_an_account")]

    @property
    def squares(self) -> Squares:
        return unpack(bytes(self.packed))


class Acknowledgement(models.Model):
    """This stores a game's calls as they stood when the player last pressed Daub."""

    account = models.ForeignKey(PlayerAccount, models.PROTECT, related_name="+", db_index=False)
    game = models.ForeignKey("games.Game", models.PROTECT, related_name="+")
    calls = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["account", "game"], name="one_acknowledgement")
        ]
