"""Turbo Challenge plays only while the room is free."""

from core.commands import command
from core.errors import Refusal
from floor.stage.selectors import require_not_paused
from games.selectors.play import game_in_play
from hall.staff.models import Staff
from turbo.services import running


@command("turbo.started", urgent=True)
def start_turbo(*, actor: Staff | None) -> None:
    require_not_paused()
    if game := game_in_play():
        raise Refusal("game_in_play", f"{game.name} is in play. Turbo waits until it is over.")
    running.go_on()
