"""These reads find the play-off that a session is, or makes up for."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from core import clock
from progressives.models import Pot
from progressives.rules.play_offs import PlayOff, latest_reached
from sessions.models import BingoSession, Slot, SpecialEvent
from sessions.selectors.schedule import DAY_TURNS_AT


def order_of_day() -> list[str]:
    """List the codes of the types of session, by the earliest time at which each starts."""
    starts = [
        (at < DAY_TURNS_AT, at, code)
        for model in (Slot, SpecialEvent)
        for at, code in model.objects.values_list("starts_at", "session_type__code")
    ]
    return list(dict.fromkeys(code for _, _, code in sorted(starts)))


def play_off_for(pot: Pot, session: BingoSession) -> date | None:
    """Return the date of the latest play-off that this session has reached."""
    return _latest(pot, session.business_date, session.starts_at, session.session_type.code)


def past_play_off(pot: Pot, today: date) -> date | None:
    """Return the date of the latest play-off that the next session will have reached anyway."""
    return _latest(pot, today, clock.now(), kind="")


def next_play_off(pot: Pot, today: date) -> date | None:
    """Return the date of the first play-off from today on that has not been paid."""
    first = max(today, (pot.played_off_on or date.min) + timedelta(days=1))
    coming = (next(each.dates(first, date.max), None) for each in pot.plan.play_offs)
    return min(filter(None, coming), default=None)


def _latest(pot: Pot, day: date, starts_at: datetime, kind: str) -> date | None:
    """A pot misses no play-off from before its first session, or before its rule was made."""
    play_offs = pot.plan.play_offs
    if not play_offs:
        return None
    earlier = pot.plays.filter(session__starts_at__lt=starts_at).select_related("session")
    previous, order = earlier.order_by("session__starts_at").last(), order_of_day()

    def reached(since: date, rules: Sequence[PlayOff] = play_offs) -> date | None:
        return latest_reached(rules, since=since, day=day, session_type=kind, order=order)

    if previous is None:
        return reached(day)
    standing = [each for each in play_offs if each.date or each in previous.plan.play_offs]
    # One that was reached before may still be owed, unless a manager has since taken it off.
    before = previous.play_off_on
    kept = before and any(before in each.dates(before, before) for each in play_offs)
    dates = (
        reached(day),
        reached(previous.session.business_date, standing),
        before if kept else None,
    )
    return max(filter(None, dates), default=None)
