"""Every table of records begins with its session, and names people as they were at its close."""

from django.db.models import QuerySet

from hall.details.selectors.past_names import PastNames
from reports.framework import (
    Cell,
)
from sessions.models import BingoSession

Sessions = QuerySet[BingoSession]


def when(session: BingoSession) -> list[Cell]:
    return [session.business_date, session.name]


def name_at_close(people: PastNames, staff_id: int | None, session: BingoSession) -> str:
    return people.at_entry(staff_id, session.closing_entry_number)
