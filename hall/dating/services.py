"""These services confirm or mend the date.

The hall keeps its own correction, and never sets the PC's clock.
"""

from datetime import UTC, datetime, timedelta

from django.utils import timezone

from core import clock, timekeeping
from core.audit.models import AuditEntry
from core.commands import command, note
from core.errors import BadInput, Refusal
from core.jobs.models import JobRun
from core.questions import ask
from hall.dating.selectors import in_words
from hall.details.selectors.hall import the_hall
from hall.staff.models import Staff, WrongTries

WATCH_SECONDS = 2
# No hall ran this program before the first of these years.
POSSIBLE_YEARS = range(2026, 2200)
TYPED_WITHIN = timedelta(minutes=2)
LONGEST_HABIT = timedelta(days=62)
PROVEN_AFTER = timedelta(days=30)


def confirm_time(*, actor: Staff, local_time: datetime | None = None) -> None:
    """Take `local_time` as the time at the hall, or the PC's clock if none is given."""
    timekeeping.catch_up()
    known, on_the_pc, believed = clock.known_times, timezone.now(), clock.now()
    if known is None:
        raise Refusal("practice_hall", "A practice hall always goes by the PC's clock.")
    if (year := (local_time or on_the_pc).year) not in POSSIBLE_YEARS:
        raise BadInput.at("local_time", f"It cannot be {year}. Type today's date and time.")
    right = local_time.replace(tzinfo=the_hall().zone).astimezone(UTC) if local_time else on_the_pc
    if abs(right - on_the_pc) < TYPED_WITHIN:
        right = on_the_pc
    if right < known.last_entry_at - clock.SLACK:
        _ask_about_going_back(right)
    elif right - believed > clock.LONGEST_SEASON:
        ask(
            f"Is it really {in_words(right)}? "
            f"The hall would have been shut for {(right - believed).days:,} days.",
            yes=f"Yes, it is {year}",
        )
    confirmation = _confirmation_after(known.confirmation, believed, right, right - on_the_pc)
    with clock.fixed_at(right):
        _record(actor=actor, confirmation=confirmation, believed=believed)


def _ask_about_going_back(right: datetime) -> None:
    later = AuditEntry.objects.filter(at__gt=right + clock.SLACK)
    ask(
        f"The hall has records dated up to {in_words(later.latest('at').at)}. "
        "Were they made under a wrong date?",
        lines=["They are all kept, with the dates that they have."],
        yes="Yes, go back",
    )


def _confirmation_after(
    old: clock.Confirmation, believed: datetime, right: datetime, correction: timedelta
) -> clock.Confirmation:
    step, unproven = right - believed, old.unproven(believed)
    if step > PROVEN_AFTER and unproven <= clock.LONGEST_SEASON:
        # Otherwise a hall that is confirmed each time it opens would never erase anything.
        unproven = timedelta()
    longest = old.longest_closure
    if longest < step <= LONGEST_HABIT:
        # The spare week is for a hall that plays on, say, the first Friday of each month.
        longest = step + timedelta(days=8)
    elif step < -clock.USUAL_CLOSURE:
        longest = clock.USUAL_CLOSURE
    return clock.Confirmation(
        confirmed_at=right,
        correction=correction,
        longest_closure=longest,
        leap=max(unproven + step, timedelta()),
        proven_at=right + PROVEN_AFTER,
    )


@command(timekeeping.CONFIRMED, urgent=True)
def _record(*, actor: Staff | None, confirmation: clock.Confirmation, believed: datetime) -> None:
    now = clock.now()
    # Working records from a mistaken future would hold up jobs and sign-ins until it came.
    JobRun.objects.filter(queued_at__gt=now + clock.SLACK).exclude(night=None).delete()
    JobRun.objects.filter(finished_at=None, running=False, due_at__gt=now).update(due_at=now)
    JobRun.objects.filter(finished_at__gt=now).update(finished_at=now)
    WrongTries.objects.filter(last_at__gt=now).update(last_at=now)
    note(**confirmation.model_dump(mode="json"), believed_at=believed)


def watch_the_clock() -> None:
    """Check the PC's clock against the hall's own count. The server does this every few seconds."""
    timekeeping.catch_up()
    known, on_the_pc = clock.known_times, timezone.now()
    jumped = clock.doubt() == "jumped"
    if known and jumped and abs(on_the_pc - known.count()) <= TYPED_WITHIN:
        _end_correction(known.confirmation, on_the_pc)
    timekeeping.keep_count()


def _end_correction(old: clock.Confirmation, on_the_pc: datetime) -> None:
    """Drop the hall's correction, because somebody has set the PC's clock right."""
    if old.correction:
        confirmation = old.model_copy(update={"correction": timedelta(), "confirmed_at": on_the_pc})
        believed = clock.now()
        with clock.fixed_at(on_the_pc):
            _record(actor=None, confirmation=confirmation, believed=believed)
