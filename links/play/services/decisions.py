"""These commands take the decisions that a linked game leaves to callers and managers."""

from core.commands import command, note
from core.errors import NotFound, Refusal
from floor.calling.services.balls import require_true_bingos_taken
from floor.calling.services.games import abandon_game
from games.models import Game
from games.selectors.play import read_game
from hall.staff.models import Staff
from hall.staff.roles import MANAGER
from hall.staff.services.approvals import require_role
from links.play.messages import Notice
from links.play.models import LinkedGame
from links.play.rules import host, obstacles, steps
from links.play.rules.obstacles import refuse_for
from links.play.rules.restoring import has_a_bingo_to_retake
from links.play.rules.words import ruling_words
from links.play.selectors import get_linked_game, position_of, reports_on, version_of
from links.play.services.following import follow, part_from_link
from links.play.services.hosting import lead
from links.play.services.records import keep
from sessions.services.incidents import log_incident
from verification.claims.services.claims import (
    ask_for_claims,
    require_in_play,
    require_tray_agrees,
    require_wait_over,
)


def _load(game_id: int) -> tuple[LinkedGame, Game]:
    linked, game = get_linked_game(game_id), read_game(game_id)
    note(session_id=game.session_id, game=game_id, link=linked.link.code, number=linked.number)
    return linked, game


def _hosted(game_id: int) -> tuple[LinkedGame, Game, Notice]:
    linked, game = _load(game_id)
    if not linked.link.is_host:
        raise Refusal("link_member", f"Only the host of {linked.link.name} can do that.")
    assert linked.notice, "A host makes its notice as its session opens."
    return linked, game, linked.notice


def _require_unchanged(notice: Notice, version: str | None) -> None:
    if version not in (None, version_of(notice)):
        raise Refusal("ruling_changed", "The link's winners have changed since. Read them again.")


@command("link.prizes_locked", urgent=True)
def lock_prizes(*, actor: Staff | None, game_id: int) -> None:
    linked, game, notice = _hosted(game_id)
    refuse_for(obstacles.to_locking(notice))
    lead(linked, game, host.lock)
    lead(linked, game)  # A host that was restored can now take back the balls that it had called.
    note(prizes=linked.notice and linked.notice.prizes)


@command("link.no_bingo", urgent=True)
def answer_no_bingo(*, actor: Staff | None, game_id: int, stop: int | None) -> None:
    """Record that this room has no bingo on the ball that it is showing.

    `stop` is the one on the caller's screen. Without it, this only ends the hall's own shout.
    """
    in_play, (linked, game) = require_in_play(game_id), _load(game_id)
    at, notice, report = position_of(linked, game), linked.notice, linked.report
    if in_play.standing:
        raise Refusal("claim_open", "There is a bingo. Close the part, or withdraw it, first.")
    require_true_bingos_taken(in_play)
    require_wait_over(game)
    if notice and has_a_bingo_to_retake(notice, report, at.hall):
        raise Refusal("bingo_was_good", obstacles.RETAKE)
    if stop != at.stop_to_answer and not (stop is None and report.shouting):
        raise Refusal("stale_stop", "Play has moved on. Check the board, and ask the room again.")
    if stop is None and not report.shouting:
        raise Refusal("no_stop", "No one is waiting to hear from this hall.")
    keep(linked, notice, report.but(cleared=report.shouts, answered=stop or report.answered))
    ask_for_claims(actor=actor, game_id=game_id)
    note(stop=stop)


@command("link.prizes_closed", urgent=True)
def close_prizes(*, actor: Staff | None, game_id: int, version: str | None = None) -> None:
    linked, game, notice = _hosted(game_id)
    refuse_for(obstacles.to_closing(notice))
    _require_unchanged(notice, version)
    require_tray_agrees(game)
    lead(linked, game, host.award)
    note(result=linked.notice and linked.notice.result)


@command("link.ruling_applied", urgent=True)
def apply_ruling(
    *, actor: Staff, approver: Staff | None, game_id: int, version: str | None = None
) -> None:
    linked, game, notice = _hosted(game_id)
    refuse_for(obstacles.to_ruling(notice, reports_on(linked)))
    _require_unchanged(notice, version)
    require_role(actor=actor, approver=approver, roles=[MANAGER], of="A new ruling")
    lead(linked, game, host.award)
    ruled = host.award(notice)
    text = f"The link's prizes in {game.name} were judged again. {ruling_words(ruled)}"
    log_incident(actor=actor, session_id=game.session_id, kind="new_ruling", text=text)
    note(result=ruled.result)


@command("link.hall_put_out", urgent=True)
def go_on_without(
    *, actor: Staff, approver: Staff | None, game_id: int, hall: int, before_balls: bool
) -> None:
    """Stop waiting for a hall. The manager says which they meant, since the costs differ."""
    linked, game, notice = _hosted(game_id)
    if (line := notice.hall(hall)) is None:
        raise NotFound("not_found", "There is no such hall in this game.")
    if not obstacles.can_go_on_without(notice, line):
        raise Refusal("link_not_waiting", f"The link is not waiting for {line.name}.")
    if before_balls and notice.log:
        message = f"Balls have been called, so the prizes stand. Go on without {line.name} instead."
        raise Refusal("link_has_balls", message)
    require_role(actor=actor, approver=approver, roles=[MANAGER], of="Going on without a hall")
    lead(linked, game, lambda last: host.go_on_without(last, hall))
    did = "went on without" if notice.log else "left out"
    text = f"{game.name}: the link {did} {line.name}."
    log_incident(actor=actor, session_id=game.session_id, kind="link_lost", text=text)
    note(hall=hall)


@command("link.finishing_alone", urgent=True)
def finish_alone(*, actor: Staff, approver: Staff | None, game_id: int) -> None:
    linked, game = _load(game_id)
    refuse_for(steps.to_finishing_alone(position_of(linked, game)))
    require_role(actor=actor, approver=approver, roles=[MANAGER], of="Finishing alone")
    hall, why = linked.link.own_number, "The link to the host was lost."
    keep(linked, linked.notice, part_from_link(game, hall, linked.report, linked.notice, why))
    follow(linked, game)


@command("link.game_given_up", urgent=True)
def give_up_game(*, actor: Staff, approver: Staff | None, game_id: int) -> None:
    """Give up a game of which this hall has heard no ball, so that its paper can be refunded."""
    linked, game = _load(game_id)
    refuse_for(steps.to_giving_up(position_of(linked, game)))
    reason = "The link was lost before the first ball."
    abandon_game(actor=actor, approver=approver, game_id=game_id, reason=reason)
