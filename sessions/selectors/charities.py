"""These selectors say which charity works which session, and what the charities' share is."""

from calendar import monthrange
from collections.abc import Iterable
from datetime import date

from core.versions import version_of
from sessions.models import BingoSession, CharityShare, Duty, WeeklyDuty
from sessions.selectors.schedule import Scheduled, business_date_now, scheduled_between
from sessions.shapes.charities import ListedWeeklyDuty, RosterLine, SessionDuty


def month_of(day: date) -> tuple[date, date]:
    return day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])


def quarter_of(day: date) -> tuple[date, date]:
    first = date(day.year, (day.month - 1) // 3 * 3 + 1, 1)
    return first, month_of(first.replace(month=first.month + 2))[1]


def duty_of(session: BingoSession) -> Duty | None:
    return Duty.objects.filter(
        business_date=session.business_date, session_type=session.session_type_id
    ).first()


def duties_between(first: date, last: date) -> dict[tuple[int, date], Duty]:
    """Return the duties between two dates, keyed by session type's id and business date."""
    duties = Duty.objects.filter(business_date__range=(first, last)).select_related("charity")
    return {(duty.session_type_id, duty.business_date): duty for duty in duties}


def weekly_duties() -> list[WeeklyDuty]:
    return list(WeeklyDuty.objects.select_related("charity", "session_type"))


def listed_weekly(each: WeeklyDuty) -> ListedWeeklyDuty:
    return ListedWeeklyDuty(
        id=each.id,
        session_type=each.session_type.code,
        session_name=each.session_type.name,
        charity_id=each.charity_id,
        charity=each.charity.name,
        starts_on=each.starts_on,
        every_weeks=each.every_weeks,
        when=each.turn.words(),
        volunteers=each.volunteers,
    )


def weekly_duty(weekly: Iterable[WeeklyDuty], session_type_id: int, day: date) -> Duty | None:
    """Return the duty, unsaved, that this weekly roster gives a session."""
    for each in weekly:
        if each.session_type_id == session_type_id and each.turn.falls_on(day):
            return each.duty_on(day)
    return None


def duty_version(duty: Duty | SessionDuty | None) -> str:
    """Return the version that an edit of a session's duty must quote.

    A session with no charity has one too, since two people may both be giving it a charity.
    """
    return version_of(duty.charity_id, duty.volunteers) if duty else version_of(None)


def shares_version() -> str:
    """Return one version for all the shares, because each percentage holds until the next."""
    return version_of(list(CharityShare.objects.values_list("month", "share_bp")))


def share_in(month: date) -> int | None:
    """Return the charities' share for a month in basis points, or None if none was set by then."""
    share = CharityShare.objects.filter(month__lte=month).last()
    return share.share_bp if share else None


def roster(first: date, last: date) -> list[RosterLine]:
    """List the sessions between two dates that were opened or are still to come."""
    duties, weekly = duties_between(first, last), weekly_duties()
    coming = scheduled_between(max(first, business_date_now()), last)
    opened = BingoSession.objects.filter(business_date__range=(first, last))
    sittings: list[Scheduled | BingoSession] = [*coming, *opened.select_related("session_type")]
    lines = {}
    for each in sittings:
        key = each.session_type.id, each.business_date
        usual = weekly_duty(weekly, *key) if isinstance(each, Scheduled) else None
        duty = duties.get(key, usual)
        lines[key] = RosterLine.model_validate(
            {
                "name": each.name,
                "business_date": each.business_date,
                "starts_at": each.starts_at,
                "session_type": each.session_type.code,
                "session_id": getattr(each, "id", None),
                "status": getattr(each, "status", "scheduled"),
                "version": duty_version(duty),
                "duty": SessionDuty.model_validate(duty) if duty else None,
                "weekly": duty is not None and duty is usual,
            }
        )
    return sorted(lines.values(), key=lambda line: line.starts_at)
