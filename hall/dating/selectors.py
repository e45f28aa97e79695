"""These selectors report the hall's time, and explain any doubt about it."""

from datetime import datetime

from django.utils import timezone

from core import clock
from core.words import date_and_time
from hall.dating.shapes import ClockState
from hall.details.selectors.hall import the_hall

_DOUBTS = {
    "behind": "The server's clock says {shown}, which is before the hall's last record, of {last}.",
    "ahead": "The server's clock says {shown}, but the hall was last used on {last}.",
    "corrected": "The server's clock says {pc}. With the last correction, it would be {shown}.",
    "jumped": "The server's clock has jumped to {pc}. By the hall's own count it is {now}.",
}


def clock_state() -> ClockState:
    reading, on_the_pc, known = clock.read(), timezone.now(), clock.known_times
    confirmation = known.confirmation if known else clock.Confirmation()
    message = ""
    if known and reading.doubt:
        message = _DOUBTS[reading.doubt].format(
            pc=in_words(on_the_pc),
            shown=in_words(on_the_pc + confirmation.correction),
            last=in_words(known.last_entry_at),
            now=in_words(reading.now),
        )
        held = "Nothing can be sold or changed" if reading.lost else "No new session can open"
        message += f" {held} until a manager confirms or mends the date."
    return ClockState(
        now=reading.now,
        on_the_pc=on_the_pc,
        last_entry_at=known.last_entry_at if known else None,
        correction_seconds=round(confirmation.correction.total_seconds()),
        doubt=reading.doubt,
        message=message,
        erasing_waits_until=confirmation.proven_at
        if confirmation.unproven(reading.now).days
        else None,
    )


def in_words(moment: datetime) -> str:
    return date_and_time(moment.astimezone(the_hall().zone))
