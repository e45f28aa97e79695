"""These filters give names as they were when a session closed, for pages that are filed."""

from django import template

from hall.details.selectors.past_names import HALL, past_hall_names, past_staff_names
from sessions.models import BingoSession

register = template.Library()


@register.filter
def hall_name(session: BingoSession) -> str:
    return past_hall_names().at_entry(HALL, session.closing_entry_number)


@register.filter
def staff_name(session: BingoSession, staff_id: int | None) -> str:
    return past_staff_names().at_entry(staff_id, session.closing_entry_number)
