"""These models store the staff, programs' tokens, and wrong tries at passwords and PINs."""

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

from core.versions import version_of


class Staff(AbstractBaseUser):
    username = models.CharField(max_length=40, unique=True)
    name = models.CharField(max_length=80)
    roles = models.JSONField(default=list)
    pin_hash = models.CharField(max_length=128, blank=True)
    is_active = models.BooleanField(default=True)
    # A token acts as a member of staff of its own, so the audit trail names the program.
    is_program = models.BooleanField(default=False)
    # Raising this signs out every browser where this person is signed in.
    sign_in_round = models.PositiveIntegerField(default=0)

    objects = BaseUserManager["Staff"]()

    USERNAME_FIELD = "username"

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def holds(self, *roles: str) -> bool:
        return any(role in self.roles for role in roles)

    @property
    def version(self) -> str:
        return version_of(self.name, self.roles, self.is_active)

    def get_session_auth_hash(self) -> str:
        """Return the hash that Django checks on each request. A change to it ends the sign-in."""
        return f"{super().get_session_auth_hash()}{self.sign_in_round or ''}"


class Token(models.Model):
    """A token lets another program use the API. Only a hash of its secret is kept."""

    program = models.OneToOneField(Staff, models.PROTECT, related_name="token")
    secret_hash = models.CharField(max_length=64, unique=True)
    ends_with = models.CharField(max_length=4)
    issued_by = models.ForeignKey(Staff, models.PROTECT, related_name="+")
    issued_at = models.DateTimeField()
    taken_over_by = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    revoked_at = models.DateTimeField(null=True)

    @property
    def keeper(self) -> Staff:
        """Return the manager who answers for this token. It ends when they stop being a manager."""
        return self.taken_over_by or self.issued_by


class WrongTries(models.Model):
    """This counts a run of wrong passwords or PINs, under one username and at one place.

    Unknown usernames are counted too, so that a lockout does not show who works here. They are kept
    as a keyed hash, because people type their password into that box.
    """

    username_hash = models.CharField(max_length=64)
    secret = models.CharField(max_length=8)
    place = models.CharField(max_length=16, default="")
    opened_by = models.PositiveBigIntegerField(default=0)
    count = models.PositiveSmallIntegerField(default=0)
    last_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["username_hash", "secret", "opened_by", "place"], name="one_run_at_a_place"
            )
        ]
