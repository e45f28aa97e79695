"""These commands call balls, and correct them."""

import secrets
from collections.abc import Sequence

from core.commands import command, note
from core.errors import BadInput, Refusal
from floor.calling.selectors.play import entered_by_hand
from floor.calling.services.games import start_game
from floor.camera.services import keep_still
from floor.stage.selectors import require_not_paused
from games.linking import Act, require_link_allows
from games.models import Game
from games.rules.record import Entry, describe, label
from games.selectors.play import balls_due_in_tray, get_game
from games.services.play import log_ball, log_correction, require_undrawn
from hall.staff.models import Staff
from hall.staff.roles import MANAGER
from sessions.services.incidents import log_incident
from tickets.breakopens.services.corrections import notice_event_prizes
from verification.claims.selectors.game_in_play import GameInPlay
from verification.claims.services.claims import (
    require_tray_agrees,
    require_wait_over,
    rework_claims,
)
from verification.rulings.selectors.hindsight import refused_in_error
from verification.rulings.services.doubts import notice_differences
from verification.side_prizes.services import settle_side_prizes

# A game has forty columns, and the room waits while each is written.
CHANGED_BY_A_BALL = (
    "drawn",
    "turn",
    "last_ball_at",
    "showing",
    "ball_due",
    "ask_due",
    "asked_on_call",
    "status",
    "auto_call_seconds",
)


def _ready_for_a_ball(game_id: int, act: Act = "show") -> GameInPlay:
    in_play = GameInPlay(get_game(game_id))
    if in_play.game.status in Game.IN_PLAY:
        require_link_allows(in_play.game, act)
    _require_room_for_a_ball(in_play)
    require_true_bingos_taken(in_play)
    return in_play


def require_true_bingos_taken(in_play: GameInPlay) -> None:
    """Refuse a ball while a bingo that was wrongly refused has yet to be taken again.

    Only a bingo that the console would take now counts, so that play is never stuck.
    """
    if in_play.game.status != Game.Status.PLAYING or in_play.game.ball_due:
        return
    for claim in refused_in_error(in_play):
        if in_play.session.rules.parts_in_any_order or claim.part == in_play.open_parts[0]:
            proof = f", with receipt {claim.receipts[0]}," if claim.receipts else ""
            raise Refusal(
                "bingo_was_good",
                f"Face {claim.face_number} was a good bingo after all. "
                f"Take it again{proof} before the next ball.",
            )


def _require_room_for_a_ball(in_play: GameInPlay) -> None:
    game = in_play.game
    if game.status not in Game.IN_PLAY:
        state = "is not in play" if game.status in Game.TO_COME else "is over"
        raise Refusal("not_in_play", f"{game.name} {state}.")
    require_not_paused()
    require_tray_agrees(game)
    if in_play.standing:
        raise Refusal("claim_open", "There is a bingo. Close the part, or withdraw it, first.")
    if play := in_play.count_reached:
        raise Refusal(
            "ask_first", f"That was call {play.count}. Ask for {play.plan.name} winners first."
        )
    if reached := in_play.tier_reached:
        message = f"That was call {reached[1]}, where the prize drops. Ask for winners first."
        raise Refusal("ask_first", message)
    if game.ask_due:
        raise Refusal("ask_first", "Ask whether anyone has a bingo before the next ball.")
    require_wait_over(game)
    if not game.to_come:
        out = "All 75 numbers have" if game.calling.is_plain else "Every number in play has"
        raise Refusal("no_balls_left", f"{out} been called.")


def _require_call_number(in_play: GameInPlay, call_number: int) -> None:
    if call_number != len(in_play.calls) + 1:
        raise Refusal(
            "stale_call",
            f"The game is at call {len(in_play.calls)}. Check the board, and try again.",
        )


def _next_ball(in_play: GameInPlay, ball: int | None) -> int:
    if not in_play.session.rules.software_draw:
        if ball is None:
            raise BadInput.at("ball", "Enter the ball that the blower gives.")
        return ball
    if ball is not None:
        raise BadInput.at("ball", "The computer draws the balls in this session.")
    return in_play.game.showing or secrets.choice(in_play.game.to_come)


@command("ball.shown", urgent=True)
def show_ball(*, actor: Staff | None, game_id: int, ball: int | None = None) -> GameInPlay:
    """Put the next ball on show. Doing so again replaces one that was mistyped."""
    in_play = _ready_for_a_ball(game_id)
    game = in_play.game
    if not in_play.session.rules.show_before_call:
        raise Refusal("no_showing", "In this session one entry calls a ball.")
    note(session_id=game.session_id, game=game.id, was=game.showing)
    game.showing = _next_ball(in_play, ball)
    require_undrawn(game, game.showing)
    game.save()
    note(ball=game.showing)
    return in_play


@command("ball.called", urgent=True)
def call_ball(
    *, actor: Staff | None, game_id: int, call_number: int, ball: int | None = None
) -> GameInPlay:
    """Call a ball.

    `call_number` is the one on the caller's screen, so that two consoles cannot both make the same
    call.
    """
    in_play = _ready_for_a_ball(game_id, "call")
    game, rules = in_play.game, in_play.session.rules
    _require_call_number(in_play, call_number)
    if not rules.show_before_call:
        ball = _next_ball(in_play, ball)
    elif game.showing is None:
        raise Refusal("show_first", "Show the ball before you call it.")
    elif ball in (None, game.showing):
        ball = game.showing
    else:
        raise Refusal("other_ball_showing", f"{label(game.showing)} is showing, and is next.")
    record_ball(in_play, ball, by_software=rules.software_draw)
    if rules.still_days and not rules.software_draw:
        keep_still(game.id, ball)
    return in_play


def record_ball(in_play: GameInPlay, ball: int, **marks: bool) -> None:
    game = in_play.game
    king_was_paid = game.kings_ball_called
    log_ball(game, ball, **marks)
    # A dead ball is no call, so another is still due.
    game.ball_due &= ball in game.record.dead
    in_play.claims = []
    _stop_if_due(in_play)
    game.save_only(CHANGED_BY_A_BALL)
    if game.kings_ball_called and not king_was_paid:
        settle_side_prizes(in_play.session)


def _stop_if_due(in_play: GameInPlay) -> None:
    """Suspend a full pre-call, and stop an auto-call wherever the caller is needed."""
    game, calls = in_play.game, len(in_play.calls)
    if game.status == Game.Status.PRECALL and calls >= game.precall_balls:
        game.status = Game.Status.SUSPENDED
    if game.auto_call_seconds and (
        game.status not in Game.IN_PLAY or in_play.step != "call" or not game.to_come
    ):
        game.auto_call_seconds = None


def apply_correction(in_play: GameInPlay, entry: Entry) -> None:
    game = in_play.game
    require_link_allows(game, "correct")
    if not entered_by_hand(game):
        raise Refusal("software_draw", "The computer drew these balls, so its record stands.")
    if entry.action != "insert" and game.log.filter(ball=entry.ball, by_software=True).exists():
        raise Refusal("software_draw", f"The computer drew {label(entry.ball)}, so it stands.")
    mend_record(in_play, entry)


def mend_record(in_play: GameInPlay, entry: Entry) -> None:
    game = in_play.game
    log_correction(game, entry)
    if game.tray_balls == balls_due_in_tray(game):
        game.tray_balls = None
    game.asked_on_call = min(game.asked_on_call, max(len(in_play.calls) - 1, 0))
    game.auto_call_seconds = None
    if game.status != Game.Status.ABANDONED:
        rework_claims(in_play)
    _stop_if_due(in_play)
    game.save()
    notice_event_prizes(game)


@command("ball.corrected", urgent=True)
def correct_ball(*, actor: Staff | None, game_id: int, entry: Entry) -> GameInPlay:
    """Mend the record, and hold any prize that it puts in doubt. Only a new ruling moves one."""
    in_play = GameInPlay(get_game(game_id))
    game = in_play.game
    if game.status in (Game.Status.WAITING, Game.Status.SKIPPED):
        raise Refusal("not_in_play", f"No ball has been called in {game.name}.")
    if not (in_play.session.is_open or (actor and actor.holds(MANAGER))):
        raise Refusal("not_in_play", f"{in_play.session} is over. Only a manager can correct it.")
    apply_correction(in_play, entry)
    notice_correction(actor, game, entry)
    return in_play


def notice_correction(actor: Staff | None, game: Game, entry: Entry) -> None:
    notice_differences(game)
    if game.ended_at:
        text = f"{game.name} was corrected after it was over. {describe(entry)}"
        log_incident(actor=actor, session_id=game.session_id, kind="late_correction", text=text)


@command("auto_call.set", urgent=True)
def set_auto_call(*, actor: Staff | None, game_id: int, seconds: int | None) -> GameInPlay:
    in_play = _ready_for_a_ball(game_id) if seconds else GameInPlay(get_game(game_id))
    if seconds and not in_play.session.rules.software_draw:
        raise Refusal("no_software_draw", "Auto-call needs the software draw.")
    in_play.game.auto_call_seconds = seconds
    in_play.game.save()
    note(session_id=in_play.session.id, game=game_id, seconds=seconds)
    return in_play


@command("balls.entered_late", urgent=True)
def enter_late_balls(
    *, actor: Staff | None, game_id: int, call_number: int, balls: Sequence[int]
) -> GameInPlay:
    """Enter balls from a fallback sheet. The caller's asks were already made in the room."""
    game = get_game(game_id)
    require_link_allows(game, "late_balls")
    if game.status in Game.TO_COME:
        start_game(actor=actor, game_id=game_id)
    in_play = GameInPlay(get_game(game_id))
    _require_call_number(in_play, call_number)
    for ball in balls:
        if in_play.step == "ask" and not in_play.standing:
            in_play.game.asked_on_call, in_play.game.ask_due = len(in_play.calls), False
        _require_room_for_a_ball(in_play)
        record_ball(in_play, ball, late=True)
    note(balls=balls)
    return in_play
