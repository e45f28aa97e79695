"""A session from its opening to its close."""

from datetime import date

from games.services.programs import create_games, games_planned_for
from hall.models import Staff
from hall.runner import command, note
from progressives.services.play import create_plays
from sessions.models import BingoSession
from sessions.services.sessions import create_session


@command("session.opened", urgent=True)
def open_session(*, actor: Staff | None, session_type: str, business_date: date) -> BingoSession:
    session = create_session(actor=actor, session_type=session_type, business_date=business_date)
    plans = games_planned_for(session)
    plays = create_plays(session, plans)
    create_games(session, plans, {play.pot.code: play.plan.product or "" for play in plays})
    note(session_id=session.id, session_type=session_type, business_date=business_date)
    return session
