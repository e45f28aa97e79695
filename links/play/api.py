"""These routes take a linked game's own steps. Its balls and claims use the ordinary ones."""

from typing import Annotated

from pydantic import Field

from core.database.reading import consistent_read
from core.shapes import Approvable, Input
from core.web import api
from core.web.api import ApiRequest
from hall.staff.roles import CALLER, MANAGER, STAFF
from links.play.messages import Count
from links.play.selectors import game_state
from links.play.services import decisions
from links.play.shapes import LinkedGameState

CALLERS = (CALLER, MANAGER)
GAME = "games/<int:game_id>/link/"

Version = Annotated[str | None, Field(max_length=64, description="The one on the screen.")]


class NoBingo(Input):
    stop: Count | None = Field(None, description="The one on the caller's screen, if there is one.")


class LinkClosing(Input):
    version: Version = None


class LinkRuling(Approvable):
    version: Version = None


@api.get(GAME, *STAFF)
def get_linked_game(request: ApiRequest, game_id: int) -> LinkedGameState:
    """A linked game: its prizes, each hall's state, and what this hall does next."""
    with consistent_read():
        return game_state(game_id)


@api.post(f"{GAME}lock/", *CALLERS)
def lock_link_prizes(request: ApiRequest, game_id: int) -> LinkedGameState:
    """At the host, lock the main prize and the pot, once every hall has started the game."""
    decisions.lock_prizes(actor=request.actor, game_id=game_id)
    return game_state(game_id)


@api.post(f"{GAME}no-bingo/", *CALLERS)
def answer_no_bingo(request: ApiRequest, body: NoBingo, game_id: int) -> LinkedGameState:
    """Answer a stop: this hall has no bingo on the ball that it is showing."""
    decisions.answer_no_bingo(actor=request.actor, game_id=game_id, stop=body.stop)
    return game_state(game_id)


@api.post(f"{GAME}close/", *CALLERS)
def close_link_prizes(request: ApiRequest, body: LinkClosing, game_id: int) -> LinkedGameState:
    """At the host, give the link's prizes to the first bingos, once every hall has answered."""
    decisions.close_prizes(actor=request.actor, game_id=game_id, version=body.version)
    return game_state(game_id)


@api.post(f"{GAME}ruling/", *CALLERS)
def apply_link_ruling(request: ApiRequest, body: LinkRuling, game_id: int) -> LinkedGameState:
    """At the host, judge the link's prizes again, with a manager's approval."""
    decisions.apply_ruling(
        actor=request.actor, approver=request.approver, game_id=game_id, version=body.version
    )
    return game_state(game_id)


@api.post(f"{GAME}halls/<int:hall>/leave-out/", *CALLERS)
def leave_hall_out(
    request: ApiRequest, body: Approvable, game_id: int, hall: int
) -> LinkedGameState:
    """At the host, before the first ball, play without a hall and its sales. A manager approves."""
    decisions.go_on_without(
        actor=request.actor,
        approver=request.approver,
        game_id=game_id,
        hall=hall,
        before_balls=True,
    )
    return game_state(game_id)


@api.post(f"{GAME}halls/<int:hall>/go-on/", *CALLERS)
def go_on_without_hall(
    request: ApiRequest, body: Approvable, game_id: int, hall: int
) -> LinkedGameState:
    """At the host, stop waiting for a hall, with a manager's approval.

    Once a ball has been called, the announced prizes stand at the host's cost.
    """
    decisions.go_on_without(
        actor=request.actor,
        approver=request.approver,
        game_id=game_id,
        hall=hall,
        before_balls=False,
    )
    return game_state(game_id)


@api.post(f"{GAME}alone/", *CALLERS)
def finish_alone(request: ApiRequest, body: Approvable, game_id: int) -> LinkedGameState:
    """At a member that is cut off, finish with its own blower, with a manager's approval."""
    decisions.finish_alone(actor=request.actor, approver=request.approver, game_id=game_id)
    return game_state(game_id)


@api.post(f"{GAME}give-up/", *CALLERS)
def give_up_linked_game(request: ApiRequest, body: Approvable, game_id: int) -> LinkedGameState:
    """Give the game up before this hall has heard a ball, with a manager's approval."""
    decisions.give_up_game(actor=request.actor, approver=request.approver, game_id=game_id)
    return game_state(game_id)
