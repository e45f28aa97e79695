from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models


class Staff(AbstractBaseUser):
    username = models.CharField(max_length=40, unique=True)
    name = models.CharField(max_length=80)
    roles = models.JSONField(default=list)
    pin_hash = models.CharField(max_length=128, blank=True)
    is_active = models.BooleanField(default=True)

    objects: BaseUserManager["Staff"] = BaseUserManager()

    USERNAME_FIELD = "username"

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def holds(self, *roles: str) -> bool:
        return any(role in self.roles for role in roles)
