"""Turbo Challenge plays only while the room is free."""

from floor.selectors.stage import require_not_paused
from games.selectors.play import game_in_play
from hall.errors import Refusal
from hall.models import Staff
from hall.runner import command
from turbo.services import running


@command("turbo.started", urgent=True)
def start_turbo(*, actor: Staff | None) -> None:
    require_not_paused()
    if game := game_in_play():
        raise Refusal("game_in_play", f"{game.name} is in play. Turbo waits until it is over.")
    running.go_on()
