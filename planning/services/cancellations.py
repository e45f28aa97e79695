"""These commands cancel one session of one date, and take that back."""

from core.commands import command, note
from core.errors import BadInput, Refusal, find
from core.money import dollars
from core.questions import ask
from core.words import spoken_day
from floor.closing.services.sessions import end_session
from floor.stage.selectors import the_stage
from floor.stage.services import post_message
from games.models import Game
from hall.staff.models import Staff
from ledger.selectors import net_sales
from planning.services.schedule import require_not_past
from planning.shapes.catalogue import CancellationPlan
from refunds.rules import last_day_to_collect
from sessions.models import BingoSession, Cancellation
from sessions.selectors.schedule import get_session_type, scheduled_between
from sessions.services.incidents import log_incident
from tickets.raffles.services.drawing import cancel_undrawn, put_back_on_sale


@command("session.cancelled", urgent=True)
def cancel_session(*, actor: Staff | None, plan: CancellationPlan) -> Cancellation:
    kind, day = get_session_type(plan.session_type), plan.date
    what = f"{kind.name} of {spoken_day(day)}"
    require_not_past(day)
    if kind.cancellations.filter(date=day).exists():
        raise Refusal("already_cancelled", f"The {what} is already cancelled.")
    if all(each.session_type != kind for each in scheduled_between(day, day)):
        raise BadInput.at("date", f"The schedule has no {what}.")
    session = kind.sessions.filter(business_date=day).first()
    skipped = _call_off(actor, session, plan.reason) if session else []
    note(session_type=kind.code, date=day)
    return kind.cancellations.create(date=day, reason=plan.reason, skipped=skipped)


def _refund_notice(session: BingoSession) -> str:
    last_day = last_day_to_collect(session.business_date, session.rules.refund_days)
    return (
        f"{session} is cancelled. For a refund, bring your receipts and paper "
        f"by the end of {spoken_day(last_day)}."
    )


def _call_off(actor: Staff | None, session: BingoSession, reason: str) -> list[int]:
    """End a session that was opened for advance sales. Return the ids of the games it skips."""
    if not session.is_open:
        raise Refusal("session_over", f"{session} is over.")
    if session.games.exclude(status__in=(Game.Status.WAITING, Game.Status.SKIPPED)).exists():
        raise Refusal("already_started", f"Play has begun in {session}. Abandon it from Tonight.")
    sold_cents = net_sales(session.id).total()
    sold_cents += sum(session.raffle_rounds.values_list("sales_cents", flat=True))
    ask(
        f"{session} is open, and has sold {dollars(sold_cents)}.",
        lines=[
            "Its sales stop, and the refund desk repays what was sold in full.",
            "Count its cash and close it from Tonight, as usual.",
        ],
        yes="Cancel the session",
    )
    waiting = list(session.games.filter(status=Game.Status.WAITING).values_list("id", flat=True))
    text = f"The session was cancelled: {reason}" if reason else "The session was cancelled."
    # Abandoning it outright would also end a pause, which may belong to tonight's session.
    ended = end_session(actor=actor, session_id=session.id, reason=text)
    ended.abandoned = True
    ended.save()
    cancel_undrawn(ended, text)
    log_incident(actor=actor, session_id=session.id, kind="session_cancelled", text=text)
    if sold_cents and not the_stage().message:
        post_message(actor=actor, text=_refund_notice(session))
    return waiting


@command("session.put_back", urgent=True)
def take_back(*, actor: Staff | None, cancellation_id: int) -> None:
    cancellation = find(Cancellation.objects.all(), "such cancellation", id=cancellation_id)
    kind, day = cancellation.session_type, cancellation.date
    require_not_past(day)
    if session := kind.sessions.filter(business_date=day).first():
        _open_again(actor, session, cancellation.skipped)
    note(session_type=kind.code, date=day)
    cancellation.delete()


def _open_again(actor: Staff | None, session: BingoSession, skipped: list[int]) -> None:
    """Put the session back as it was. Paper that has been refunded stays refunded."""
    if session.status == BingoSession.Status.CLOSED:
        raise Refusal(
            "already_closed",
            f"{session} has been signed for and closed. "
            "To play that day, add a special event as another session.",
        )
    session.games.filter(id__in=skipped).update(status=Game.Status.WAITING, ended_at=None)
    put_back_on_sale(session)
    session.status, session.ended_at = BingoSession.Status.OPEN, None
    session.abandoned, session.end_reason = False, ""
    session.save()
    text = "The cancellation was taken back."
    log_incident(actor=actor, session_id=session.id, kind="session_put_back", text=text)
    if the_stage().message == _refund_notice(session):
        post_message(actor=actor, text="")
