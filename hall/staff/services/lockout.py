"""These services check a password or a PIN, and lock it after too many wrong tries in a row.

Tries are counted for each place, so that nobody can lock a person out from somewhere else. A
station that the hall knows is a place of its own. Everywhere else is one place between them, so
that a guest gains no tries by changing address.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil
from typing import Literal

from django.contrib.auth.hashers import check_password
from django.db.models import QuerySet, Sum
from django.utils.crypto import salted_hmac

from core import clock
from core.commands import command, note
from core.errors import TooFast, find
from hall.staff.credentials import pin_matches
from hall.staff.models import Staff, WrongTries
from hall.staff.selectors import people

Secret = Literal["password", "PIN"]

TRIES = 5
# Anyone with a password can make more stations, so those that one person opened share a limit.
TRIES_FOR_ONE_OPENER = 3 * TRIES
LOCKED_FOR = timedelta(minutes=15)


@dataclass(frozen=True)
class Place:
    """A place is where a try is made. `opened_by` is the id of whoever opened that station."""

    name: str = ""
    opened_by: int = 0


ELSEWHERE = Place()
THE_SERVER = Place("server")


@dataclass(frozen=True)
class Lock:
    """A lock counts the wrong tries at one holder's password or PIN, as they affect one place."""

    holder: str
    secret: Secret
    place: Place
    remedy: str = "Ask a manager to unlock it"

    def refuse_if_locked(self) -> bool:
        """Refuse if the secret is locked here.

        Otherwise say whether there are wrong tries to clear.
        """
        place = self.place
        runs = list(_recent().filter(**self._whose(), opened_by=place.opened_by))
        here = [run for run in runs if run.place == place.name]
        limits = [(here, TRIES), (runs if place.opened_by else [], TRIES_FOR_ONE_OPENER)]
        for counted, limit in limits:
            if sum(run.count for run in counted) >= limit:
                since = min(run.last_at for run in counted)
                seconds = ceil((since - _lapsed_by()).total_seconds())
                raise TooFast(
                    "locked_out",
                    f"That {self.secret} is locked here after {limit} wrong tries. "
                    f"{self.remedy}, or wait {ceil(seconds / 60)} min.",
                    retry_after_seconds=seconds,
                )
        return bool(here)

    def count_wrong_try(self) -> bool:
        """Count a wrong try, and say whether the secret is now locked. Call this in a command."""
        WrongTries.objects.filter(last_at__lte=_lapsed_by()).delete()
        run, _ = WrongTries.objects.get_or_create(**self._here(), defaults={"last_at": clock.now()})
        run.count += 1
        run.last_at = clock.now()
        run.save()
        return run.count >= TRIES

    def clear(self) -> None:
        """Forget the wrong tries at this place only. Call this inside a command."""
        WrongTries.objects.filter(**self._here()).delete()

    def _whose(self) -> dict[str, object]:
        return {"username_hash": _hash(self.holder), "secret": self.secret}

    def _here(self) -> dict[str, object]:
        return {**self._whose(), "place": self.place.name, "opened_by": self.place.opened_by}


def identify(
    *, username: str, secret: Secret, given: str, place: Place = ELSEWHERE
) -> Staff | None:
    """Return the person whose password or PIN this is, or None.

    Call this outside any command, because a wrong try must be committed by itself. It answers
    alike, and as slowly, whether or not anybody has the username.
    """
    lock = Lock(username.lower(), secret, place)
    lock.refuse_if_locked()
    staff = people().filter(username=lock.holder, is_active=True).first()
    if secret == "PIN":
        right = pin_matches(given, staff.pin_hash if staff else "")
    else:
        right = check_password(given, staff.password if staff else "!")
    if not right:
        _count_wrong_try(actor=None, lock=lock, known=staff is not None)
    # The lock is checked again, because guesses sent together all pass the first check.
    if lock.refuse_if_locked() and right:
        _end_wrong_tries(actor=staff, lock=lock)
    return staff if right else None


def locked_out(staff: Iterable[Staff]) -> set[int]:
    """Return the ids of those whose password or PIN is locked now, at any place."""
    locked = set(_recent().filter(count__gte=TRIES).values_list("username_hash", flat=True))
    by_opener = _recent().exclude(opened_by=0).values("username_hash", "secret", "opened_by")
    totals = by_opener.annotate(tries=Sum("count")).filter(tries__gte=TRIES_FOR_ONE_OPENER)
    locked |= {total["username_hash"] for total in totals}
    return {each.id for each in staff if _hash(each.username) in locked}


@command("staff.unlocked")
def unlock(*, actor: Staff | None, staff_id: int) -> Staff:
    staff = find(people(), "such member of staff", id=staff_id)
    forget_wrong_tries(staff.username, "password", "PIN")
    note(username=staff.username)
    return staff


def forget_wrong_tries(holder: str, *secrets: Secret) -> None:
    WrongTries.objects.filter(username_hash=_hash(holder), secret__in=secrets).delete()


def forget_every_wrong_try(holders: Iterable[str]) -> None:
    WrongTries.objects.filter(username_hash__in=list(map(_hash, holders))).delete()


def _hash(holder: str) -> str:
    return salted_hmac("wrong tries", holder, algorithm="sha256").hexdigest()


def _lapsed_by() -> datetime:
    return clock.now() - LOCKED_FOR


def _recent() -> QuerySet[WrongTries]:
    return WrongTries.objects.filter(last_at__gt=_lapsed_by())


@command("staff.wrong_try")
def _count_wrong_try(*, actor: None, lock: Lock, known: bool) -> None:
    locked = lock.count_wrong_try()
    note(username=lock.holder if known else None, secret=lock.secret, locked=locked)


@command("staff.right_try")
def _end_wrong_tries(*, actor: Staff | None, lock: Lock) -> None:
    lock.clear()
    note(secret=lock.secret)
