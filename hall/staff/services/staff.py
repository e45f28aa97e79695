"""These services add and change staff.

Hashing is slow, so it is done before the write lock is taken.
"""

from collections.abc import Iterable, Sequence

from django.contrib.auth.hashers import make_password

from core import clock
from core.commands import command, note
from core.errors import BadInput, NotAllowed, Refusal, find
from core.prepared import insert
from core.questions import ask
from core.versions import require_unchanged
from hall.staff.credentials import hash_pin
from hall.staff.models import Staff, Token
from hall.staff.roles import MANAGER, Role
from hall.staff.selectors import people, people_who_hold, tokens_kept_by
from hall.staff.services.lockout import forget_every_wrong_try, forget_wrong_tries


def add_staff(
    *,
    actor: Staff | None,
    username: str,
    name: str,
    roles: Iterable[str],
    password: str | None = None,
    pin: str | None = None,
) -> Staff:
    """Add a member of staff. If they are given no password, or no PIN, none will work for them."""
    staff = unsaved_staff(username=username, name=name, roles=roles, password=password, pin=pin)
    return enrol(actor=actor, staff=staff)


def unsaved_staff(
    *, username: str, name: str, roles: Iterable[str], password: str | None, pin: str | None
) -> Staff:
    return Staff(
        username=username.lower(),
        name=name,
        roles=in_order(roles),
        password=make_password(password or None),
        pin_hash=hash_pin(pin) if pin else "",
    )


@command("staff.added")
def enrol(*, actor: Staff | None, staff: Staff) -> Staff:
    require_person(actor)
    if Staff.objects.filter(username=staff.username).exists():
        raise BadInput.at("username", "Somebody already has that username. Choose another.")
    staff.save()
    forget_wrong_tries(staff.username, "password", "PIN")
    note(username=staff.username, name=staff.name, roles=staff.roles)
    return staff


@command("staff.several_added")
def enrol_all(*, actor: Staff | None, newcomers: Sequence[Staff]) -> None:
    """Save a long list at once. Their usernames must be free."""
    require_person(actor)
    insert(newcomers)
    forget_every_wrong_try(each.username for each in newcomers)
    # Past names are read from each person's own step.
    note(
        steps=[
            {
                "action": "staff.added",
                "username": one.username,
                "name": one.name,
                "roles": one.roles,
            }
            for one in newcomers
        ]
    )


@command("staff.changed")
def change_staff(
    *,
    actor: Staff | None,
    staff_id: int,
    name: str | None = None,
    roles: Iterable[str] | None = None,
    is_active: bool | None = None,
    version: str | None = None,
) -> Staff:
    """Change a person's name, roles or active state. Whatever is left out stays as it is."""
    require_person(actor)
    staff = find(people(), "such member of staff", id=staff_id)
    require_unchanged(version, staff.version, f"{staff.name}'s record")
    managers = people_who_hold(MANAGER)
    wanted = {"name": name, "roles": roles and in_order(roles), "is_active": is_active}
    changed = {key: to for key, to in wanted.items() if to not in (None, getattr(staff, key))}
    for key, to in changed.items():
        setattr(staff, key, to)
    if "is_active" in changed:
        staff.sign_in_round += 1
    staff.save()
    if _can_sign_in(managers) > _can_sign_in(people_who_hold(MANAGER)):
        raise Refusal(
            "last_manager",
            f"{staff.name} is the hall's last manager. "
            "First make somebody else a manager, with a password.",
        )
    if not (staff.is_active and staff.holds(MANAGER)):
        _end_tokens_of(staff)
    note(username=staff.username, changed=changed)
    return staff


def _end_tokens_of(staff: Staff) -> None:
    if kept := tokens_kept_by(staff):
        names = [token.program.name for token in kept]
        ask(
            f"These programs' tokens end with {staff.name}'s time as a manager. To keep one "
            "working, go back, and have another manager take it over under API tokens.",
            lines=names,
            yes="End the tokens too",
        )
        for token in kept:
            end_token(token)
        note(tokens_revoked=names)


def end_token(token: Token) -> None:
    """Revoke a token. Call this inside a command."""
    token.revoked_at = clock.now()
    token.save()
    token.program.is_active = False
    token.program.save()


def _can_sign_in(managers: list[Staff]) -> tuple[bool, bool]:
    """Say whether there is a manager at all, and whether one has a password to open a station."""
    return bool(managers), any(each.has_usable_password() for each in managers)


def set_password(*, actor: Staff | None, staff_id: int, password: str) -> Staff:
    """Set a person's password, which also signs them out everywhere."""
    return _store_password(actor=actor, staff_id=staff_id, hashed=make_password(password))


def set_pin(*, actor: Staff | None, staff_id: int, pin: str) -> Staff:
    return _store_pin(actor=actor, staff_id=staff_id, hashed=hash_pin(pin))


def recover_manager(*, username: str, password: str) -> Staff:
    """Make someone an active manager with a new password. This is for whoever is at the server."""
    return _recover(actor=None, username=username.lower(), hashed=make_password(password))


@command("staff.password_set")
def _store_password(*, actor: Staff | None, staff_id: int, hashed: str) -> Staff:
    require_person(actor)
    staff = find(people(), "such member of staff", id=staff_id)
    staff.password = hashed
    staff.save()
    forget_wrong_tries(staff.username, "password")
    note(username=staff.username)
    return staff


@command("staff.pin_set")
def _store_pin(*, actor: Staff | None, staff_id: int, hashed: str) -> Staff:
    require_person(actor)
    staff = find(people(), "such member of staff", id=staff_id)
    staff.pin_hash = hashed
    staff.save()
    forget_wrong_tries(staff.username, "PIN")
    note(username=staff.username)
    return staff


@command("staff.recovered")
def _recover(*, actor: None, username: str, hashed: str) -> Staff:
    staff = find(people(), f"member of staff with the username {username}", username=username)
    change_staff(actor=None, staff_id=staff.id, roles=[*staff.roles, MANAGER], is_active=True)
    forget_wrong_tries(username, "PIN")
    note(username=username)
    return _store_password(actor=None, staff_id=staff.id, hashed=hashed)


@command("staff.signed_in")
def record_sign_in(*, actor: Staff, by: str, address: str) -> None:
    note(by=by, address=address)


@command("staff.signed_out")
def record_sign_out(*, actor: Staff, locked: bool) -> None:
    note(locked=locked)


def in_order(roles: Iterable[str]) -> list[str]:
    held = {Role(role) for role in roles}
    return [role.value for role in Role if role in held]


def require_person(actor: Staff | None) -> None:
    """Refuse a program's token.

    One that could make sign-ins or tokens would outlive its revocation.
    """
    if actor and actor.is_program:
        raise NotAllowed("not_allowed", "A token cannot do that. Sign in as a person.")
