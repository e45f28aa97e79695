"""The people who work in the hall. Hashing is slow, so it is done before the lock is taken."""

from collections.abc import Iterable

from django.contrib.auth.hashers import make_password

from hall.credentials import hash_pin
from hall.errors import BadInput
from hall.models import Staff
from hall.roles import Role
from hall.runner import command, note


def add_staff(
    *,
    actor: Staff | None,
    username: str,
    name: str,
    roles: Iterable[str],
    password: str | None = None,
    pin: str | None = None,
) -> Staff:
    """With no password, or no PIN, none works."""
    staff = Staff(
        username=username.lower(),
        name=name,
        roles=in_order(roles),
        password=make_password(password or None),
        pin_hash=hash_pin(pin) if pin else "",
    )
    return enrol(actor=actor, staff=staff)


def in_order(roles: Iterable[str]) -> list[str]:
    held = {Role(role) for role in roles}
    return [role.value for role in Role if role in held]


@command("staff.added")
def enrol(*, actor: Staff | None, staff: Staff) -> Staff:
    if Staff.objects.filter(username=staff.username).exists():
        raise BadInput.at("username", "Somebody already has that username. Choose another.")
    staff.save()
    note(username=staff.username, name=staff.name, roles=staff.roles)
    return staff
