"""These models store perms, their faces, the hall's print runs, and patterns."""

from django.db import models

from core.audit.history import History
from core.versions import version_of
from games.rules import patterns


class AddedPerms(models.Manager["Perm"]):
    """A perm whose faces are still being stored has no audit entry yet, and is left out."""

    def get_queryset(self) -> "models.QuerySet[Perm]":
        return super().get_queryset().filter(audit_number__gt=0)


class Perm(models.Model):
    """A perm is a numbered set of faces. It never changes, and can be removed until played."""

    name = models.CharField(max_length=60, unique=True)
    dual = models.BooleanField()
    face_count = models.PositiveIntegerField()
    first_number = models.PositiveIntegerField()
    last_number = models.PositiveIntegerField()
    checksum = models.CharField(max_length=64)
    generated = models.BooleanField()
    added_at = models.DateTimeField()
    audit_number = models.PositiveBigIntegerField()  # The entry that holds the checksum too.

    objects = AddedPerms()
    with_unfinished = models.Manager["Perm"]()

    class Meta:
        ordering = ["name"]


class Face(models.Model):
    perm = models.ForeignKey(Perm, models.CASCADE, related_name="faces", db_index=False)
    number = models.PositiveIntegerField()
    packed = models.BinaryField(max_length=48)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["perm", "number"], name="one_face_a_number")]


class Printing(History):
    """A printing is one run of paper that the hall printed for itself."""

    perm = models.ForeignKey(Perm, models.PROTECT, related_name="printings")
    serial = models.CharField(max_length=20)
    colours = models.JSONField()
    faces_per_page = models.PositiveSmallIntegerField()
    books = models.PositiveIntegerField()
    large_print = models.BooleanField()
    first_number = models.PositiveIntegerField()
    last_number = models.PositiveIntegerField()
    at = models.DateTimeField()

    class Meta:
        ordering = ["-id"]


class Pattern(models.Model):
    name = models.CharField(max_length=60, unique=True)
    drawing = models.JSONField()
    group = models.CharField(max_length=60, blank=True)  # Blank for the hall's own.

    class Meta:
        ordering = ["id"]

    @property
    def from_library(self) -> bool:
        return bool(self.group)

    @property
    def version(self) -> str:
        return version_of(self.name, self.drawing)

    @property
    def ways(self) -> tuple[int, ...]:
        return patterns.ways(patterns.Drawing.model_validate(self.drawing))
