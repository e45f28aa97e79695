"""These selectors read sessions, and choose the day on which their money is booked."""

from datetime import date

from django.db.models import QuerySet

from core.errors import Refusal, found
from core.prepared import prepared
from ledger.selectors import first_open_day, is_closed
from ledger.services import Booking
from sessions.models import BingoSession, Offer
from sessions.selectors.schedule import business_date_now, scheduled_between
from sessions.shapes.sessions import ScheduledSession

SESSIONS_OFFERED = 30


@prepared
def _session(session_id: int) -> QuerySet[BingoSession]:
    return BingoSession.objects.filter(id=session_id)


@prepared
def offers_of(session_id: int) -> QuerySet[Offer]:
    return Offer.objects.filter(session_id=session_id)


def get_session(session_id: int) -> BingoSession:
    return found(_session(session_id), "such session")


def require_open(session: BingoSession) -> BingoSession:
    if not session.is_open:
        raise Refusal("session_over", f"{session} is over.")
    return session


def require_unsigned(day: date) -> None:
    if is_closed(day):
        message = f"{day:%B %Y} is signed, so its sessions and their charities cannot change."
        raise Refusal("month_signed", message)


@prepared
def open_sessions() -> QuerySet[BingoSession]:
    return BingoSession.objects.filter(status=BingoSession.Status.OPEN)


def unclosed_sessions() -> list[BingoSession]:
    unclosed = (BingoSession.Status.OPEN, BingoSession.Status.ENDED)
    return list(BingoSession.objects.filter(status__in=unclosed))


def booking_for(session: BingoSession | None) -> Booking:
    """Return the day and session under which an entry is booked.

    A closed session's books never change, so a later entry falls on the day that it is made.
    """
    if session is None:
        return Booking(first_open_day(business_date_now()))
    if session.status == BingoSession.Status.CLOSED:
        return Booking(max(first_open_day(business_date_now()), session.business_date), session.id)
    return Booking(session.business_date, session.id)


def schedule_with_sessions(first: date, last: date) -> list[ScheduledSession]:
    opened = {
        (session.session_type_id, session.business_date): session
        for session in BingoSession.objects.filter(business_date__range=(first, last))
    }
    return [
        ScheduledSession.model_validate(
            {
                "name": each.name,
                "business_date": each.business_date,
                "starts_at": each.starts_at,
                "session_type": each.session_type.code,
                "session": opened.get((each.session_type.id, each.business_date)),
            }
        )
        for each in scheduled_between(first, last)
    ]


def sessions_to_choose(day: date | None) -> list[BingoSession]:
    """Return the latest few sessions and all those of this day, the newest first."""
    newest_first = BingoSession.objects.order_by("-starts_at")
    of_the_day = newest_first.filter(business_date=day) if day else []
    return list(dict.fromkeys([*newest_first[:SESSIONS_OFFERED], *of_the_day]))


def last_session_by(day: date) -> BingoSession | None:
    return BingoSession.objects.filter(business_date__lte=day).order_by("starts_at").last()
