"""These commands take a session from its opening to its close."""

from datetime import date

from core import clock, commands
from core.commands import command, note
from core.errors import Refusal
from core.jobs.running import queue
from core.words import spoken_day
from floor.calling.services.games import give_up
from floor.closing.services.closing import sign_off
from floor.stage.selectors import the_stage
from floor.stage.services import post_message, resume_hall
from floor.stage.side_games import side_games
from games.linking import watch
from games.models import Game
from games.services.programs import copy_program, create_games
from hall.backups.services.backups import queue_closing_backup
from hall.setup_review import the_reviewer
from hall.staff.models import Staff
from ledger.selectors import net_sales
from progressives.services.pot_play import add_sales_since_lock, create_plays
from refunds.rules import last_day_to_collect
from sessions.models import BingoSession
from sessions.selectors.sessions import get_session, require_open
from sessions.services.incidents import log_incident
from sessions.services.sessions import create_session
from tickets.raffles.services.drawing import cancel_undrawn


@command("session.opened", urgent=True)
def open_session(*, actor: Staff | None, session_type: str, business_date: date) -> BingoSession:
    session = create_session(actor=actor, session_type=session_type, business_date=business_date)
    plans = copy_program(session)
    the_reviewer().require_playable(session_type, business_date)
    plays = create_plays(session, plans)
    create_games(session, plans, {play.pot.code: play.plan.ticket or "" for play in plays})
    for game in session.games.all() if any(plan.link for plan in plans) else []:
        watch(game)
    note(session_id=session.id, session_type=session_type, business_date=business_date)
    return session


@command("session.ended", urgent=True)
def end_session(
    *, actor: Staff | None, session_id: int, reason: str = "", abandon: bool = False
) -> BingoSession:
    """Stop sales and play for good. Its cash can still be counted, and its prizes paid."""
    session = require_open(get_session(session_id))
    left = list(session.games.filter(status__in=Game.UNFINISHED))
    if (left or abandon) and not reason:
        message = f"{len(left)} of its games are not finished. Give the reason for stopping."
        raise Refusal("reason_needed", message, fields={"reason": message})
    note(session_id=session_id, abandoned=abandon, games_left=[game.name for game in left])
    for game in left:
        give_up(actor, game)
    for side_game in side_games():
        side_game.end(session)
    session.status, session.ended_at = BingoSession.Status.ENDED, clock.now()
    session.abandoned, session.end_reason = abandon, reason
    session.save()
    if abandon:
        cancel_undrawn(session, reason)
        text = f"The session was abandoned: {reason}"
        log_incident(actor=actor, session_id=session_id, kind="session_abandoned", text=text)
        if the_stage().paused_at:
            resume_hall(actor=actor, remark=f"The pause ended because {session} was abandoned.")
        _announce_refunds(actor, session)
    return session


def _announce_refunds(actor: Staff | None, session: BingoSession) -> None:
    """Tell the room how to get a refund, unless a message is already up.

    The monitors and devices would otherwise go on to the next session without a word.
    """
    if the_stage().message:
        return
    last_day = last_day_to_collect(session.business_date, session.rules.refund_days)
    text = (
        f"{session} was stopped. For a refund, bring your receipts and unplayed paper "
        f"by the end of {spoken_day(last_day)}."
    )
    post_message(actor=actor, text=text)


@command("session.closed", urgent=True)
def close_session(
    *, actor: Staff | None, approver: Staff | None, session_id: int, reason: str = ""
) -> BingoSession:
    """Close a session's books. Unpaid prizes stay owed."""
    session = get_session(session_id)
    if session.status == BingoSession.Status.CLOSED:
        raise Refusal("already_closed", f"{session} is already closed.")
    if session.is_open:
        session = end_session(actor=actor, session_id=session_id, reason=reason)
    add_sales_since_lock(session, net_sales(session.id))
    sign_off(actor=actor, approver=approver, session=session, reason=reason)
    session.status, session.closed_at = BingoSession.Status.CLOSED, clock.now()
    session.closed_by, session.closing_entry_number = actor, commands.current().number
    session.save()
    queue("make_session_pack", session_id=session_id)  # First, so that the backup holds it.
    queue_closing_backup()
    note(session_id=session_id)
    return session
