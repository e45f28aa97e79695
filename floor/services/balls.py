"""Calling balls, and correcting them."""

import secrets
from collections.abc import Sequence

from floor.selectors.play import entered_by_hand
from floor.selectors.stage import require_not_paused
from floor.services.games import start_game
from games.models import Game
from games.rules.record import BALLS, Entry, describe, label
from games.selectors.play import get_game
from games.services.play import log_ball, log_correction, require_undrawn
from hall.errors import BadInput, Refusal
from hall.models import Staff
from hall.roles import MANAGER
from hall.runner import command, note
from sessions.services.incidents import log_incident
from verification.selectors.hindsight import refused_in_error
from verification.selectors.table import Table
from verification.services.claims import require_tray_agrees, require_wait_over, rework_claims
from verification.services.doubts import notice_differences


def _ready_for_a_ball(game_id: int) -> Table:
    table = Table(get_game(game_id))
    _require_room_for_a_ball(table)
    _require_true_bingos_taken(table)
    return table


def _require_true_bingos_taken(table: Table) -> None:
    """Stop only for a bingo that the console would take now, so that play is never stuck."""
    if table.game.status != Game.Status.PLAYING or table.game.ball_due:
        return
    for claim in refused_in_error(table):
        if table.session.rules.parts_in_any_order or claim.part == table.open_parts[0]:
            proof = f", with receipt {claim.receipts[0]}," if claim.receipts else ""
            raise Refusal(
                "bingo_was_good",
                f"Face {claim.face_number} was a good bingo after all. "
                f"Take it again{proof} before the next ball.",
            )


def _require_room_for_a_ball(table: Table) -> None:
    game = table.game
    if game.status not in Game.IN_PLAY:
        state = "is not in play" if game.status in Game.TO_COME else "is over"
        raise Refusal("not_in_play", f"{game.name} {state}.")
    require_not_paused()
    require_tray_agrees(game)
    if table.standing:
        raise Refusal("claim_open", "There is a bingo. Close the part, or withdraw it, first.")
    if play := table.count_reached:
        raise Refusal(
            "ask_first", f"That was call {play.count}. Ask for {play.plan.name} winners first."
        )
    if game.ask_due:
        raise Refusal("ask_first", "Ask whether anyone has a bingo before the next ball.")
    require_wait_over(game)
    if len(table.calls) == len(BALLS):
        raise Refusal("no_balls_left", "All 75 numbers have been called.")


def _require_call_number(table: Table, call_number: int) -> None:
    if call_number != len(table.calls) + 1:
        raise Refusal(
            "stale_call", f"The game is at call {len(table.calls)}. Check the board, and try again."
        )


def _next_ball(table: Table, ball: int | None) -> int:
    if not table.session.rules.software_draw:
        if ball is None:
            raise BadInput.at("ball", "Enter the ball that the blower gives.")
        return ball
    if ball is not None:
        raise BadInput.at("ball", "The computer draws the balls in this session.")
    calls = table.calls
    return table.game.showing or secrets.choice([each for each in BALLS if each not in calls])


@command("ball.shown", urgent=True)
def show_ball(*, actor: Staff | None, game_id: int, ball: int | None = None) -> Table:
    """Showing it again replaces a mistyped one."""
    table = _ready_for_a_ball(game_id)
    game = table.game
    if not table.session.rules.show_before_call:
        raise Refusal("no_showing", "In this session one entry calls a ball.")
    note(session_id=game.session_id, game=game.id, was=game.showing)
    game.showing = _next_ball(table, ball)
    require_undrawn(game, game.showing)
    game.save()
    note(ball=game.showing)
    return table


@command("ball.called", urgent=True)
def call_ball(
    *, actor: Staff | None, game_id: int, call_number: int, ball: int | None = None
) -> Table:
    """`call_number` is the one on the caller's screen, so that two consoles cannot both call."""
    table = _ready_for_a_ball(game_id)
    game, rules = table.game, table.session.rules
    _require_call_number(table, call_number)
    if not rules.show_before_call:
        ball = _next_ball(table, ball)
    elif game.showing is None:
        raise Refusal("show_first", "Show the ball before you call it.")
    elif ball in (None, game.showing):
        ball = game.showing
    else:
        raise Refusal("other_ball_showing", f"{label(game.showing)} is showing, and is next.")
    _take(table, ball, by_software=rules.software_draw)
    return table


def _take(table: Table, ball: int, **marks: bool) -> None:
    game = table.game
    log_ball(game, ball, **marks)
    game.ball_due &= ball in game.record.dead
    table.claims = []
    _settle(table)


def _settle(table: Table) -> None:
    """Suspend a full pre-call, and stop an auto-call wherever the caller is needed."""
    game, calls = table.game, len(table.calls)
    if game.status == Game.Status.PRECALL and calls >= game.precall_balls:
        game.status = Game.Status.SUSPENDED
    if game.auto_call_seconds and (
        game.status not in Game.IN_PLAY or table.step != "call" or calls == len(BALLS)
    ):
        game.auto_call_seconds = None
    game.save()


def apply_correction(table: Table, entry: Entry) -> None:
    game = table.game
    if not entered_by_hand(game):
        raise Refusal("software_draw", "The computer drew these balls, so its record stands.")
    if entry.action != "insert" and game.log.filter(ball=entry.ball, by_software=True).exists():
        raise Refusal("software_draw", f"The computer drew {label(entry.ball)}, so it stands.")
    log_correction(game, entry)
    if game.tray_balls == len(game.drawn):
        game.tray_balls = None
    game.asked_on_call = min(game.asked_on_call, max(len(table.calls) - 1, 0))
    game.auto_call_seconds = None
    if game.status != Game.Status.ABANDONED:
        rework_claims(table)
    _settle(table)


@command("ball.corrected", urgent=True)
def correct_ball(*, actor: Staff | None, game_id: int, entry: Entry) -> Table:
    """Mend the record, and hold any prize that it puts in doubt. Only a new ruling moves one."""
    table = Table(get_game(game_id))
    game = table.game
    if game.status in (Game.Status.WAITING, Game.Status.SKIPPED):
        raise Refusal("not_in_play", f"No ball has been called in {game.name}.")
    if not (table.session.is_open or (actor and actor.holds(MANAGER))):
        raise Refusal("not_in_play", f"{table.session} is over. Only a manager can correct it.")
    apply_correction(table, entry)
    notice_differences(game)
    if game.ended_at:
        text = f"{game.name} was corrected after it was over. {describe(entry)}"
        log_incident(actor=actor, session_id=game.session_id, kind="late_correction", text=text)
    return table


@command("auto_call.set", urgent=True)
def set_auto_call(*, actor: Staff | None, game_id: int, seconds: int | None) -> Table:
    table = _ready_for_a_ball(game_id) if seconds else Table(get_game(game_id))
    if seconds and not table.session.rules.software_draw:
        raise Refusal("no_software_draw", "Auto-call needs the software draw.")
    table.game.auto_call_seconds = seconds
    table.game.save()
    note(session_id=table.session.id, game=game_id, seconds=seconds)
    return table


@command("balls.entered_late", urgent=True)
def enter_late_balls(
    *, actor: Staff | None, game_id: int, call_number: int, balls: Sequence[int]
) -> Table:
    """From the sheet on which play went on by hand. The asks were made in the room."""
    game = get_game(game_id)
    if game.status in Game.TO_COME:
        start_game(actor=actor, game_id=game_id)
    table = Table(get_game(game_id))
    _require_call_number(table, call_number)
    for ball in balls:
        if table.step == "ask" and not table.standing:
            table.game.asked_on_call, table.game.ask_due = len(table.calls), False
        _require_room_for_a_ball(table)
        _take(table, ball, late=True)
    note(balls=balls)
    return table
