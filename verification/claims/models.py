"""These models record each claim of bingo, and each close of a part."""

from collections.abc import Iterable

from django.db import models

from core.audit.history import History
from games.models import Part
from games.prizes.bonuses import Bonus

# What a claim keeps of each of its further faces.
FACE_FIELDS = (
    "face_number", "squares", "perm_id", "dealt_id", "no_perm", "braille", "second_copy",
    "way", "covered", "missing",
)  # fmt: skip


class Closing(models.Model):
    """A closing is one close of a part. A carry-on or a replay of the part brings another."""

    part = models.ForeignKey(Part, models.PROTECT, related_name="closings")
    at = models.DateTimeField()
    actor = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    turn = models.PositiveSmallIntegerField()
    log_length = models.PositiveIntegerField(default=0)  # Lines in the call log by then.
    on_call = models.PositiveSmallIntegerField()
    carry_on = models.CharField(max_length=12, choices=Part.CarryOn, blank=True)
    pot_moves = models.ManyToManyField("progressives.PotMove", related_name="closings")
    undone_at = models.DateTimeField(null=True)
    undo_reason = models.CharField(max_length=500, blank=True)
    doubt = models.TextField(blank=True)  # Why it needs a new ruling, until one is applied.
    waits_for_link = models.BooleanField(default=False)  # Its unpaid slips are held meanwhile.
    # Its call and its sums as the room heard them, kept when it is first judged again.
    as_announced = models.JSONField(null=True)
    # What its session's pack says of it, kept when it is first judged again after that was signed.
    as_signed = models.JSONField(null=True)

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["part"], condition=models.Q(doubt__gt=""), name="closes_in_doubt")
        ]


class Rejudgement(History):
    """A rejudgement records that a manager applied a new ruling to a close."""

    closing = models.ForeignKey(Closing, models.PROTECT, related_name="rejudgements")
    at = models.DateTimeField()
    actor = models.ForeignKey("hall.Staff", models.PROTECT, related_name="+")
    outcome = models.TextField()

    class Meta:
        ordering = ["id"]


class Claim(models.Model):
    """A claim is one card on which bingo was shouted, or as many as the part needs."""

    class Status(models.TextChoices):
        UNCHECKED = "unchecked"
        VALID = "valid"
        INVALID = "invalid"
        WITHDRAWN = "withdrawn"

    STANDING = (Status.UNCHECKED, Status.VALID)

    part = models.ForeignKey(Part, models.PROTECT, related_name="claims")
    closing = models.ForeignKey(Closing, models.PROTECT, null=True, related_name="claims")
    at = models.DateTimeField()
    actor = models.ForeignKey("hall.Staff", models.PROTECT, null=True, related_name="+")
    turn = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.UNCHECKED)
    same_player_as = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")

    # The card. A shout has none until the checker reads it out.
    perm = models.ForeignKey("games.Perm", models.PROTECT, null=True, related_name="+")
    dealt = models.ForeignKey("sales.DealtFace", models.PROTECT, null=True, related_name="claims")
    face_number = models.PositiveIntegerField(null=True)
    squares = models.JSONField(null=True)
    no_perm = models.CharField(max_length=60, blank=True, default="")  # Its product, if so.
    # Where a part needs several faces, these are the others. See `faces`.
    more_faces = models.JSONField(default=list)
    braille = models.BooleanField(default=False)
    pay_level_bp = models.PositiveIntegerField(default=100_00)
    minimum_payout_cents = models.PositiveIntegerField(default=0)
    serial = models.CharField(max_length=40, blank=True)
    readable = models.BooleanField(default=True)
    second_copy = models.BooleanField(default=False)
    call_back = models.JSONField(null=True)  # A manual call-back's witnesses.

    # Proof of purchase.
    receipts = models.JSONField(default=list)
    ticket_signed = models.BooleanField(default=False)

    # The verdict. `verified_entry` is its audit entry, which orders the faces shown.
    verified_at = models.DateTimeField(null=True)
    verified_entry = models.BigIntegerField(null=True)
    claimed_on = models.PositiveSmallIntegerField()
    completed_on = models.PositiveSmallIntegerField(null=True)
    way = models.IntegerField(default=0)
    covered = models.IntegerField(default=0)
    missing = models.IntegerField(default=0)
    reason = models.CharField(max_length=500, blank=True)
    # Why it could not have won whatever had been called, and whether a manager found it bad.
    card_fault = models.CharField(max_length=500, blank=True)
    bad_card = models.BooleanField(default=False)
    # What the ball that it completed on earned. These are set at the close.
    bonus_times = models.PositiveSmallIntegerField(default=1)
    bonus_cents = models.PositiveBigIntegerField(default=0)
    bad_face = models.PositiveIntegerField(null=True)  # Which of several faces, if only one.

    class Meta:
        ordering = ["id"]

    @property
    def player(self) -> int:
        """Return the id of the player's first claim, since paper players are anonymous."""
        return self.same_player_as_id or self.id

    @property
    def faces(self) -> list["Claim"]:
        """Return each face that is claimed: this one, then any others as unsaved claims."""
        others = [Claim(call_back=self.call_back, **each) for each in self.more_faces]
        return [self, *others] if self.squares else []

    def keep_faces(self, others: Iterable["Claim"]) -> None:
        self.more_faces = [{name: getattr(face, name) for name in FACE_FIELDS} for face in others]

    @property
    def face_numbers(self) -> list[int]:
        return [face.face_number for face in self.faces if face.face_number is not None]

    @property
    def card(self) -> tuple[int | None, tuple[frozenset[int], ...]]:
        """Return the face's number and squares, in one form whether looked up or keyed in.

        Several faces are known by the lowest, in whatever order they were read out.
        """
        face = min(self.faces, key=lambda each: each.face_number or 0, default=self)
        return face.face_number, tuple(frozenset(held) for held in face.squares or ())

    @property
    def bonus(self) -> Bonus:
        return Bonus(self.bonus_times, self.bonus_cents)

    @bonus.setter
    def bonus(self, earned: Bonus) -> None:
        self.bonus_times, self.bonus_cents = earned.times, earned.plus_cents

    @property
    def keyed(self) -> bool:
        """Tell whether the squares were typed in at a call-back, and not looked up."""
        return bool(self.call_back) and not (self.perm_id or self.dealt_id or self.braille)

    def is_face(self, other: "Claim") -> bool:
        """Tell whether two of the `faces` of claims are the same face.

        A face that was keyed in may have been misread, so for that one either the number or the
        squares is enough. On paper with no perm, different faces may bear one number, so there
        most of the squares must agree too.
        """
        alike = sum(set(a) == set(b) for a, b in zip(self.squares, other.squares, strict=True))
        same_number, same_squares = self.face_number == other.face_number, alike == 25
        if self.no_perm or other.no_perm:
            return same_squares or (same_number and alike > 25 / 2)
        if self.keyed or other.keyed:
            return same_number or same_squares
        return same_number and same_squares

    def same_face(self, other: "Claim") -> bool:
        """Tell whether two claims have a face in common."""
        return any(ours.is_face(theirs) for ours in self.faces for theirs in other.faces)

    @property
    def electronic(self) -> bool:
        return self.dealt_id is not None
