from django.db import models

from core.audit.history import History


class Lot(models.Model):
    """One delivery of one serial: books or sheets, numbered from first to last."""

    product = models.CharField(max_length=60, db_index=True)
    product_name = models.CharField(max_length=60)
    colour = models.CharField(max_length=10, blank=True)
    perm = models.ForeignKey("games.Perm", models.SET_NULL, null=True, related_name="lots")
    serial = models.CharField(max_length=20)
    first_number = models.PositiveIntegerField()
    last_number = models.PositiveIntegerField()
    # The faces that it carries, in the order of its numbers, where they are known.
    first_face = models.PositiveIntegerField(null=True)
    last_face = models.PositiveIntegerField(null=True)
    supplier = models.CharField(max_length=60, blank=True)
    cancelled = models.BooleanField(default=False)  # Entered wrongly, or sent back.

    # Its moves, replayed: the runs of numbers that are in the store, and how many they hold.
    in_store = models.JSONField(default=list)
    on_hand = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["product_name", "serial", "first_number"]

    def __str__(self) -> str:
        return f"{self.product_name}, serial {self.serial}"

    @property
    def run(self) -> tuple[int, int]:
        return self.first_number, self.last_number


class PaperMove(History):
    """A run of a lot's numbers. With no holder, it came into the store or was spoiled there."""

    class Kind(models.TextChoices):
        DELIVERED = "delivered"
        ISSUED = "issued"
        RETURNED = "returned"
        SPOILED = "spoiled"
        CANCELLED = "cancelled"

    lot = models.ForeignKey(Lot, models.PROTECT, related_name="moves")
    kind = models.CharField(max_length=10, choices=Kind)
    first_number = models.PositiveIntegerField()
    last_number = models.PositiveIntegerField()
    session = models.ForeignKey(
        "bingo_sessions.BingoSession", models.PROTECT, null=True, related_name="paper_moves"
    )
    holder = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField()
    actor = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    reason = models.CharField(max_length=500, blank=True)

    class Meta:
        ordering = ["id"]

    @property
    def run(self) -> tuple[int, int]:
        return self.first_number, self.last_number

    @property
    def quantity(self) -> int:
        return self.last_number - self.first_number + 1


class PaperCount(History):
    """What was found of a lot in the store, beside what should have been there."""

    lot = models.ForeignKey(Lot, models.PROTECT, related_name="counts")
    at = models.DateTimeField()
    actor = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    counted = models.PositiveIntegerField()
    expected = models.PositiveIntegerField()

    class Meta:
        ordering = ["id"]

    @property
    def difference(self) -> int:
        return self.counted - self.expected
