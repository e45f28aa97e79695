"""These models record lots of paper, and their moves and counts."""

from django.db import models

from core.audit.history import History


class Lot(models.Model):
    """A lot is one delivery of one serial of books or sheets, numbered from first to last."""

    product = models.CharField(max_length=60, db_index=True)
    product_name = models.CharField(max_length=60)
    colour = models.CharField(max_length=10, blank=True)
    perm = models.ForeignKey("games.Perm", models.SET_NULL, null=True, related_name="lots")
    serial = models.CharField(max_length=20)
    first_number = models.PositiveIntegerField()
    last_number = models.PositiveIntegerField()
    # These are the faces that the lot carries, in the order of its numbers, if they are known.
    first_face = models.PositiveIntegerField(null=True)
    last_face = models.PositiveIntegerField(null=True)
    supplier = models.CharField(max_length=60, blank=True)
    cancelled = models.BooleanField(default=False)  # Entered wrongly, or sent back.

    # These are worked out from its moves: the runs in the store, and how many numbers they hold.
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
    """This records a move of a run of a lot's numbers.

    A move with no holder happened in the store: a delivery, its cancellation, or spoilage.
    """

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
    """This records how much of a lot was found in the store, and how much was expected."""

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
