"""These routes start games, call and correct balls, and close parts."""

from typing import Annotated, Literal

from pydantic import Field

from core.shapes import Approvable, Code, Id, Input, Name, Reason
from core.web import api
from core.web.access import ANYONE
from core.web.api import ApiRequest
from floor.calling.selectors.play import game_state
from floor.calling.services import balls, games
from floor.calling.shapes import GameState, PartClosed, PartPattern, ProgramGame
from floor.live.selectors.board import Board
from floor.live.shapes import LivePot
from games.plans import Ball
from games.rules.record import Entry
from games.selectors import play
from hall.staff.roles import CALLER, MANAGER, STAFF
from sessions.selectors.sessions import get_session
from verification.claims.models import Closing
from verification.claims.selectors.claims import closing_state, closing_states
from verification.claims.selectors.game_in_play import GameInPlay
from verification.claims.services import claims
from verification.claims.shapes import ClosingState
from verification.prizes.services import closing

CALLERS = (CALLER, MANAGER)


class NextBall(Input):
    ball: Ball | None = Field(None, description="Left out for the software draw, or one showing.")


class BallCall(NextBall):
    call_number: Annotated[int, Field(ge=1, le=76, description="The call that this will be.")]


class Correction(Input):
    action: Literal["replace", "insert", "remove"]
    ball: Ball = Field(description="The wrong, missed or extra ball.")
    other: Ball | None = Field(
        None, description="The true ball; or the one that a missed ball came before, if any."
    )
    came_first: bool = Field(
        False,
        description="A missed ball that follows a closed part's last ball came before the close.",
    )

    @property
    def entry(self) -> Entry:
        other = None if self.action == "remove" else self.other
        after_close = self.action == "insert" and not self.came_first
        return Entry(self.action, self.ball, other, after_close)


class AutoCall(Input):
    seconds: Annotated[int, Field(ge=2, le=60)] | None = Field(description="Null stops it.")


class Indicator(NextBall):
    pot: Code
    correction: bool = False


class EquipmentWitness(Approvable):
    player: Name


class PartClosing(Input):
    part_id: Id | None = Field(None, description="The part on the caller's screen.")


class GameAbandonment(Approvable):
    reason: Reason


@api.get("sessions/<int:session_id>/games/", *STAFF)
def list_games(request: ApiRequest, session_id: int) -> list[ProgramGame]:
    """A session's program, with each prize as it stands."""
    board = Board(get_session(session_id))
    return [
        ProgramGame.model_validate(dict(board.bill(game)) | {"status": game.status})
        for game in board.games
    ]


@api.get("sessions/<int:session_id>/pots/", *STAFF)
def list_session_pots(request: ApiRequest, session_id: int) -> list[LivePot]:
    """The pots that a session plays for, as the monitors show them."""
    return Board(get_session(session_id)).pots()


@api.post("sessions/<int:session_id>/equipment-check/", *CALLERS)
def check_equipment(request: ApiRequest, body: EquipmentWitness, session_id: int) -> None:
    """Record that the caller, an official and a player have checked the blower and balls."""
    games.check_equipment(
        actor=request.actor, approver=request.approver, session_id=session_id, player=body.player
    )


@api.post("sessions/<int:session_id>/indicator/", *CALLERS)
def draw_indicator(request: ApiRequest, body: Indicator, session_id: int) -> list[LivePot]:
    """Enter a lucky-number pot's indicator. Once it has been played for, a manager corrects it."""
    drawn = games.draw_indicator(actor=request.actor, session_id=session_id, **dict(body))
    return Board(drawn.session).pots()


@api.get("games/<int:game_id>/", *STAFF)
def get_game(request: ApiRequest, game_id: int) -> GameState:
    """A game's record, its open claims, and what the caller does next."""
    return game_state(GameInPlay(play.get_game(game_id)))


@api.get("games/<int:game_id>/patterns/", ANYONE)
def list_game_patterns(request: ApiRequest, game_id: int) -> list[PartPattern]:
    """Each part's pattern in full. The snapshot holds only its first ways."""
    return [PartPattern.model_validate(part) for part in play.get_game(game_id).parts.all()]


@api.get("games/<int:game_id>/closings/", *STAFF)
def list_closings(request: ApiRequest, game_id: int) -> list[ClosingState]:
    """Each close of a game's parts, with its claims and shares."""
    game = play.get_game(game_id)
    return closing_states(Closing.objects.filter(part__game=game), game.session.rules)


@api.post("games/<int:game_id>/start/", *CALLERS)
def start_game(request: ApiRequest, game_id: int) -> GameState:
    """Start a game and lock its prizes; or begin its pre-call; or resume it after one."""
    return game_state(games.start_game(actor=request.actor, game_id=game_id))


@api.post("games/<int:game_id>/showing/", *CALLERS)
def show_ball(request: ApiRequest, body: NextBall, game_id: int) -> GameState:
    """Put the next ball on show, in a hall that shows each before it is called."""
    return game_state(balls.show_ball(actor=request.actor, game_id=game_id, ball=body.ball))


@api.post("games/<int:game_id>/balls/", *CALLERS)
def call_ball(request: ApiRequest, body: BallCall, game_id: int) -> GameState:
    """Call a ball."""
    return game_state(balls.call_ball(actor=request.actor, game_id=game_id, **dict(body)))


@api.post("games/<int:game_id>/corrections/", *CALLERS)
def correct_ball(request: ApiRequest, body: Correction, game_id: int) -> GameState:
    """Put a miscall right. Wilds, open claims and closed parts are worked out again.

    Once the session is over, only a manager can.
    """
    return game_state(balls.correct_ball(actor=request.actor, game_id=game_id, entry=body.entry))


@api.put("games/<int:game_id>/auto-call/", *CALLERS)
def set_auto_call(request: ApiRequest, body: AutoCall, game_id: int) -> GameState:
    """Have the computer call at a pace. A bingo, a count or a pause stops it."""
    return game_state(balls.set_auto_call(actor=request.actor, game_id=game_id, **dict(body)))


@api.post("games/<int:game_id>/asks/", *CALLERS)
def ask_for_claims(request: ApiRequest, game_id: int) -> GameState:
    """Record that the caller has asked the room for bingos."""
    return game_state(claims.ask_for_claims(actor=request.actor, game_id=game_id))


@api.post("games/<int:game_id>/close-part/", *CALLERS)
def close_part(request: ApiRequest, body: PartClosing, game_id: int) -> PartClosed:
    """Close the part, and divide its prizes.

    In Alberta it is sent twice: to shut out new bingos, and again once they are verified.
    """
    in_play, closed = closing.close_part(actor=request.actor, game_id=game_id, part_id=body.part_id)
    return PartClosed(game=game_state(in_play), closing=closing_state(closed) if closed else None)


@api.post("games/<int:game_id>/abandon/", *CALLERS)
def abandon_game(request: ApiRequest, body: GameAbandonment, game_id: int) -> GameState:
    """Skip a game, or give it up unfinished, with a manager's approval."""
    return game_state(
        games.abandon_game(
            actor=request.actor, approver=request.approver, game_id=game_id, reason=body.reason
        )
    )
