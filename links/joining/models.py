"""These models store a link, its halls, and the keys by which they know each other."""

from functools import cached_property

from django.db import models

from core.versions import version_of
from links.halls import HOST
from links.terms import LinkTerms

USUAL_PORT = 8470


class Ending(models.TextChoices):
    LEFT = "left"
    REVOKED = "revoked"
    CLOSED = "closed"


class Link(models.Model):
    """This is a link as this hall knows it. A member's row follows what its host says."""

    code = models.CharField(max_length=60, unique=True)  # This hall's own, for its programs.
    uid = models.CharField(max_length=32, unique=True)  # The same in every hall.
    name = models.CharField(max_length=60)
    own_number = models.PositiveSmallIntegerField(default=HOST)
    stored_terms = models.JSONField()
    stored_ways = models.JSONField()
    province = models.CharField(max_length=40)
    pot_cents = models.BigIntegerField(default=0)
    pot_count = models.PositiveSmallIntegerField()
    # Where members reach the host. It is blank if the other halls are robots.
    address = models.CharField(max_length=270, blank=True)
    ended = models.CharField(max_length=10, choices=Ending, blank=True)
    ended_reason = models.CharField(max_length=500, blank=True)
    # The rest are a member's. A host counts as connected.
    connected = models.BooleanField(default=False)
    trouble = models.CharField(max_length=500, blank=True)
    host_pin = models.CharField(max_length=64, blank=True)
    key = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["id"]

    @property
    def is_host(self) -> bool:
        return self.own_number == HOST

    @property
    def active(self) -> bool:
        """Say whether this hall is still in the link."""
        return not self.ended

    @cached_property
    def terms(self) -> LinkTerms:
        return LinkTerms.model_validate(self.stored_terms)

    @property
    def version(self) -> str:
        return version_of(self.name, self.stored_terms)

    @property
    def ways(self) -> tuple[int, ...]:
        return tuple(self.stored_ways)


class LinkedHall(models.Model):
    """This is one hall of a link. Every hall lists them all, itself and the host included."""

    link = models.ForeignKey(Link, models.PROTECT, related_name="halls")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=60)
    ended = models.CharField(max_length=10, choices=Ending, blank=True)
    restored_at = models.DateTimeField(null=True)  # When it was last found to have gone back.
    # Only the host knows the rest. Its own row counts as connected.
    ended_reason = models.CharField(max_length=500, blank=True)
    connected = models.BooleanField(default=False)
    trouble = models.CharField(max_length=500, blank=True)
    key_hash = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["link_id", "number"]
        constraints = [models.UniqueConstraint(fields=["link", "number"], name="one_hall_a_number")]

    @property
    def active(self) -> bool:
        return not self.ended


class Invitation(models.Model):
    link = models.ForeignKey(Link, models.PROTECT, related_name="invitations")
    name = models.CharField(max_length=60)
    # The hall that it lets back in, or the one that it has let in.
    hall = models.ForeignKey(LinkedHall, models.PROTECT, null=True, related_name="+")
    secret_hash = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    cancelled = models.BooleanField(default=False)
    used = models.BooleanField(default=False)
    trouble = models.CharField(max_length=500, blank=True)

    class Meta:
        ordering = ["id"]


class LinkPort(models.Model):
    """This is the one port on which a hall hosts its links, with the certificate that it shows."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    number = models.PositiveIntegerField(default=USUAL_PORT)
    certificate = models.TextField(blank=True)
    private_key = models.TextField(blank=True)
    trouble = models.CharField(max_length=500, blank=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_link_port")]
