"""This module picks the session that a page shows.

Its form is `floor/closing/session_picker.html`.
"""

from django.http import HttpRequest

from core.shapes import Day, Id, Input
from core.web.api import read_query
from floor.stage.selectors import session_on_stage, the_stage
from sessions.models import BingoSession
from sessions.selectors.sessions import get_session, last_session_by, sessions_to_choose


class Choice(Input):
    session: Id | None = None
    day: Day | None = None


def chosen_session(request: HttpRequest) -> BingoSession | None:
    choice = read_query(Choice, request.GET.dict())
    if choice.session:
        return get_session(choice.session)
    if choice.day:
        return last_session_by(choice.day) or BingoSession.objects.order_by("starts_at").first()
    return session_on_stage(the_stage()) or BingoSession.objects.order_by("starts_at").last()


def session_options(shown: BingoSession) -> dict[int, str]:
    return {each.id: str(each) for each in sessions_to_choose(shown.business_date)}
