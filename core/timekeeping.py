"""This module keeps the clock in step with the audit trail, and refuses work under a lost date."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from datetime import datetime

from core import clock, hooks
from core.audit.models import AuditEntry, AuditHead
from core.errors import Refusal

CONFIRMED = "clock.confirmed"

_lock = threading.RLock()
_followed_to = ""
_date_needed: ContextVar[bool] = ContextVar("date_needed", default=False)


def catch_up(head: AuditHead | None = None) -> None:
    """Take in what has been written since this process last looked."""
    global _followed_to
    head = head or AuditHead.objects.first() or AuditHead()
    if head.hash and head.hash == _followed_to:
        return
    entries = AuditEntry.objects.filter(number__lte=head.number).order_by("number")
    hall = hooks.hall_if_set_up()
    last_at = entries.values_list("at", flat=True).last()
    facts = entries.filter(action=CONFIRMED).values_list("facts", flat=True).last()
    with _lock:
        _followed_to = "" if hall is None else head.hash
        if hall is None or hall.practice or last_at is None:
            clock.known_times = None
        else:
            _set_known_times(last_at, clock.Confirmation.model_validate(facts or {}))


def follow(head: AuditHead, entry: AuditEntry) -> None:
    """Take in an entry that this process has just written, which saves reading it back."""
    global _followed_to
    if entry.action == CONFIRMED or not _followed_to:
        catch_up(head)
        return
    with _lock:
        _followed_to = head.hash
        if known := clock.known_times:
            _set_known_times(entry.at, known.confirmation)


def forget() -> None:
    """Forget the known times, as if this process had just started."""
    global _followed_to
    with _lock:
        _followed_to, clock.known_times = "", None


def _set_known_times(last_at: datetime, confirmation: clock.Confirmation) -> None:
    known = clock.known_times
    if known and known.confirmation == confirmation and known.watched:
        clock.known_times = replace(known, last_entry_at=last_at)
    else:
        clock.known_times = clock.KnownTimes(last_at, confirmation, last_at, clock.steady_seconds())


def keep_count() -> None:
    """Count on from now if the clock is trusted, so that a jump from here on is seen."""
    with _lock:
        known, reading = clock.known_times, clock.read()
        if known and not reading.doubt:
            since = clock.steady_seconds()
            clock.known_times = replace(
                known, counted_from=reading.now, counted_since=since, watched=True
            )


@contextmanager
def needing_the_date(needed: bool) -> Iterator[None]:
    """Refuse the commands inside, if `needed`, while the hall has lost track of the date."""
    token = _date_needed.set(needed)
    try:
        yield
    finally:
        _date_needed.reset(token)


def admit(reading: clock.Reading) -> None:
    if reading.lost and _date_needed.get():
        raise _in_doubt()


def require_trusted_clock() -> None:
    if clock.doubt():
        raise _in_doubt()


def _in_doubt() -> Refusal:
    return Refusal(
        "clock_in_doubt",
        "The server's clock may be wrong. A manager must first confirm the date, "
        "under Hall › Date and time.",
    )
