"""These commands switch Turbo on and off, and take the steps that the server times."""

import secrets
from datetime import datetime, timedelta

from core import clock
from core.commands import command, note
from core.errors import Refusal
from core.words import counted
from floor.stage.selectors import require_not_paused
from games.rules.record import BALLS
from games.selectors.play import game_in_play
from hall.staff.models import Staff
from progressives.services.side_games import pot_of
from sessions.models import BingoSession
from sessions.selectors.sessions import get_session, require_open
from turbo.models import TurboGame, TurboSession
from turbo.rules import CODE, GAMES, LEAD_IN_SECONDS, NAME, POT
from turbo.selectors import game_in_hand, sales_of, switched_on
from turbo.services.cards import refund
from turbo.services.winning import close

Status = TurboGame.Status
STOPPED_BY_STAFF = "Turbo has stopped for now"


def _due_in(turbo: TurboSession, seconds: int) -> None:
    turbo.due_at, turbo.waiting = clock.now() + timedelta(seconds=seconds), ""
    turbo.save()


def _wait(turbo: TurboSession, why: str) -> None:
    turbo.due_at, turbo.waiting = None, why
    turbo.save()


@command("turbo.switched_on", urgent=True)
def switch_on(*, actor: Staff | None, session_id: int) -> None:
    """Put Turbo's games on sale. If it was on before, these are the games not yet played."""
    session = require_open(get_session(session_id))
    if not session.jurisdiction.allows_software_draw:
        where = session.jurisdiction.name
        raise Refusal("not_offered", f"{NAME} is drawn by computer, and {where} needs a blower.")
    if (other := switched_on()) and game_in_hand(other.session):
        raise Refusal("already_on", f"{NAME} is already on for {other.session}.")
    played = session.turbo_games.exclude(status=Status.CANCELLED).count()
    if played == GAMES:
        raise Refusal("already_played", f"{session} has had its {GAMES} Turbo games.")
    TurboSession.objects.filter(on=True).update(on=False)
    TurboSession.objects.update_or_create(session=session, defaults={"on": True, "waiting": ""})
    pot_of(CODE, POT, make=bool(session.rules.turbo_pot_bp))
    TurboGame.objects.bulk_create(
        TurboGame(session=session, number=number) for number in range(played + 1, GAMES + 1)
    )
    note(session_id=session_id)


@command("turbo.switched_off", urgent=True)
def switch_off(*, actor: Staff | None, session_id: int) -> None:
    session = get_session(session_id)
    if not wind_up(session):
        raise Refusal("not_on", f"{NAME} is not on for {session}.")
    note(session_id=session_id)


def wind_up(session: BingoSession) -> bool:
    """Pay a good bingo, and refund every other unfinished game. Return false if Turbo was off."""
    if not TurboSession.objects.filter(session=session, on=True).update(on=False, due_at=None):
        return False
    for game in session.turbo_games.filter(status__in=TurboGame.UNFINISHED):
        if game.status == Status.CLAIMED:
            close(game)
        elif game.cards.exists():
            refund(game, Status.CANCELLED)
        else:
            game.delete()
    return True


def stop_where_it_is(why: str) -> None:
    """Take no more steps until staff start it again. Call it inside a command."""
    TurboSession.objects.filter(on=True).exclude(due_at=None).update(due_at=None, waiting=why)


@command("turbo.stopped", urgent=True)
def stop(*, actor: Staff | None) -> None:
    stop_where_it_is(STOPPED_BY_STAFF)


def too_few(game: TurboGame) -> str:
    """Return why the game has too few players to start, or "" if it has enough."""
    fewest = game.session.rules.turbo_fewest_players
    if (short := fewest - sales_of(game)["players"]) <= 0:
        return ""
    return f"Game {game.number} needs {counted(short, 'more player')}"


@command("turbo.started", urgent=True)
def start_turbo(*, actor: Staff | None) -> None:
    """Start the next game, or go on with one that was stopped, if the stage is free."""
    require_not_paused()
    if main := game_in_play():
        raise Refusal("game_in_play", f"{main.name} is in play. Turbo waits until it is over.")
    turbo = switched_on()
    game = game_in_hand(turbo.session) if turbo else None
    if turbo is None or game is None:
        raise Refusal("not_on", "There is no Turbo game to play.")
    note(session_id=game.session_id, game=game.id)
    if game.status == Status.SELLING:
        if short := too_few(game):
            raise Refusal("too_few_players", f"{short}.")
        _start(turbo, game)
    elif turbo.due_at:
        raise Refusal("already_started", f"Turbo game {game.number} is in play.")
    else:
        window = game.session.rules.turbo_window_seconds if game.status == Status.CLAIMED else 0
        _due_in(turbo, LEAD_IN_SECONDS + window)


def _start(turbo: TurboSession, game: TurboGame) -> None:
    game.status, game.started_at = Status.PLAYING, clock.now()
    game.save()
    _due_in(turbo, LEAD_IN_SECONDS)


def _still_due(due_at: datetime) -> TurboSession:
    """Refuse if a claim, the main game or another web process got the write lock first."""
    turbo = switched_on()
    if turbo is None or turbo.due_at != due_at:
        raise Refusal("turbo_moved_on", "Turbo has stopped, or has taken this step.")
    return turbo


@command("turbo.lapsed", urgent=True)
def lapse(*, actor: None = None, due_at: datetime) -> None:
    _wait(_still_due(due_at), "Turbo stopped when the server did")


@command("turbo.step_taken", urgent=True)
def take_step(*, actor: None = None, due_at: datetime, ball: int | None = None) -> None:
    """Start a game, draw a ball or end a game. Only a seeded simulation passes `ball`."""
    turbo = _still_due(due_at)
    game, house = game_in_hand(turbo.session), turbo.session.rules
    assert game, "Nothing is due after the last game."
    note(session_id=game.session_id, game=game.id)
    if game.status == Status.SELLING:
        return _wait(turbo, short) if (short := too_few(game)) else _start(turbo, game)
    if game.status == Status.CLAIMED:
        close(game)
    elif left := [each for each in BALLS if each not in game.calls]:
        game.calls.append(ball if ball in left else secrets.choice(left))
        game.save()
        note(ball=game.calls[-1])
        return _due_in(turbo, house.turbo_pace_seconds)
    else:
        refund(game, Status.UNCLAIMED)
    note(status=game.status)
    if game.number == GAMES:
        return _wait(turbo, "")
    return _due_in(turbo, house.turbo_break_seconds)
