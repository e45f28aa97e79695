"""Checking a password or a PIN, and locking it after too many wrong tries in a row."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from math import ceil
from typing import Literal

from django.contrib.auth.hashers import check_password
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from hall import clock
from hall.credentials import pin_matches
from hall.errors import TooFast, find
from hall.models import Staff, WrongTries
from hall.runner import command, note
from hall.selectors.staff import people

Secret = Literal["password", "PIN"]

TRIES = 5
LOCKED_FOR = timedelta(minutes=15)


def identify(*, username: str, secret: Secret, given: str) -> Staff | None:
    """Who this is, or None. Call it outside any command: a wrong try commits by itself.

    It answers alike, and as slowly, whether or not anybody has the username.
    """
    username = username.lower()
    _refuse_if_locked(username, secret)
    staff = people().filter(username=username, is_active=True).first()
    if secret == "PIN":
        right = pin_matches(given, staff.pin_hash if staff else "")
    else:
        right = check_password(given, staff.password if staff else "!")
    if not right:
        _count_wrong_try(actor=None, username=username, secret=secret, known=staff is not None)
    # Again, because guesses sent together all pass the first check.
    tries = _refuse_if_locked(username, secret)
    if right and tries:
        _end_wrong_tries(actor=staff, username=username, secret=secret)
    return staff if right else None


def locked_out(staff: Iterable[Staff]) -> set[int]:
    """The ids of those whose password or PIN is locked now."""
    locked = set(_recent().filter(count__gte=TRIES).values_list("username_hash", flat=True))
    return {each.id for each in staff if _hash(each.username) in locked}


@command("staff.unlocked")
def unlock(*, actor: Staff | None, staff_id: int) -> Staff:
    staff = find(people(), "such member of staff", id=staff_id)
    forget_wrong_tries(staff.username, "password", "PIN")
    note(username=staff.username)
    return staff


def forget_wrong_tries(username: str, *secrets: Secret) -> None:
    WrongTries.objects.filter(username_hash=_hash(username), secret__in=secrets).delete()


def _hash(username: str) -> str:
    return salted_hmac("wrong tries", username, algorithm="sha256").hexdigest()


def _lapsed_by() -> datetime:
    return clock.now() - LOCKED_FOR


def _recent() -> QuerySet[WrongTries]:
    return WrongTries.objects.filter(last_at__gt=_lapsed_by())


def _refuse_if_locked(username: str, secret: Secret) -> WrongTries | None:
    tries = _recent().filter(username_hash=_hash(username), secret=secret).first()
    if tries and tries.count >= TRIES:
        seconds = ceil((tries.last_at - _lapsed_by()).total_seconds())
        raise TooFast(
            "locked_out",
            f"That {secret} is locked after {TRIES} wrong tries. "
            f"Ask a manager to unlock it, or wait {ceil(seconds / 60)} min.",
            retry_after_seconds=seconds,
        )
    return tries


@command("staff.wrong_try")
def _count_wrong_try(*, actor: None, username: str, secret: Secret, known: bool) -> None:
    WrongTries.objects.filter(last_at__lte=_lapsed_by()).delete()
    tries, _ = WrongTries.objects.get_or_create(
        username_hash=_hash(username), secret=secret, defaults={"last_at": clock.now()}
    )
    tries.count += 1
    tries.last_at = clock.now()
    tries.save()
    note(username=username if known else None, secret=secret, locked=tries.count >= TRIES)


@command("staff.right_try")
def _end_wrong_tries(*, actor: Staff | None, username: str, secret: Secret) -> None:
    forget_wrong_tries(username, secret)
    note(secret=secret)
