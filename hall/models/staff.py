from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models


class Staff(AbstractBaseUser):
    username = models.CharField(max_length=40, unique=True)
    name = models.CharField(max_length=80)
    roles = models.JSONField(default=list)
    pin_hash = models.CharField(max_length=128, blank=True)
    is_active = models.BooleanField(default=True)
    # A token acts as a member of staff of its own, so the audit trail names the program.
    is_program = models.BooleanField(default=False)

    objects = BaseUserManager["Staff"]()

    USERNAME_FIELD = "username"

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def holds(self, *roles: str) -> bool:
        return any(role in self.roles for role in roles)


class Token(models.Model):
    """Lets another program use the API. Only a hash of its secret is kept."""

    program = models.OneToOneField(Staff, models.PROTECT, related_name="token")
    secret_hash = models.CharField(max_length=64, unique=True)
    ends_with = models.CharField(max_length=4)
    issued_by = models.ForeignKey(Staff, models.PROTECT, related_name="+")
    issued_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True)


class WrongTries(models.Model):
    """A run of wrong passwords, or of wrong PINs, under one username.

    Unknown usernames are counted too, so that a lockout does not show who works here. They are
    kept as a keyed hash, because people type their password into that box.
    """

    username_hash = models.CharField(max_length=64)
    secret = models.CharField(max_length=8)
    count = models.PositiveSmallIntegerField(default=0)
    last_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["username_hash", "secret"], name="one_run_of_tries")
        ]
