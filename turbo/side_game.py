"""This class is all that the floor and the devices know of Turbo Challenge."""

from collections.abc import Iterable
from datetime import date

from floor.live.selectors.board import Board
from floor.stage.side_games import PotOutlook, SideGame, StopReason
from hall.house_rules import HouseRules
from sessions.models import BingoSession
from turbo.models import TurboCard
from turbo.rules import CODE, NAME
from turbo.selectors import games_held, live_turbo, pot_outlook
from turbo.services.running import stop_where_it_is, wind_up
from turbo.shapes import LiveTurbo

PARTS = ("monitor_head", "monitor", "device_head", "device_link", "device_shelf", "session_link")
STOPPED: dict[StopReason, str] = {
    "main_game": "Turbo stopped for the main game",
    "hall_paused": "Turbo stopped when the hall was paused",
}


class Turbo(SideGame):
    key = "turbo"
    state_shape = LiveTurbo
    parts = {part: f"turbo/parts/{part}.html" for part in PARTS}
    ledger_code = CODE
    name = NAME

    def state(self, board: Board | None) -> LiveTurbo | None:
        return live_turbo()

    def stop(self, reason: StopReason) -> None:
        stop_where_it_is(STOPPED[reason])

    def end(self, session: BingoSession) -> None:
        wind_up(session)

    def games_held(self, account_id: int) -> list[int]:
        return games_held(account_id)

    def accounts_in_open_sessions(self) -> Iterable[int]:
        cards = TurboCard.objects.filter(game__session__status=BingoSession.Status.OPEN)
        return cards.values_list("account", flat=True)

    def pot_outlook(self, since: date, rules: HouseRules) -> PotOutlook:
        return pot_outlook(since, rules)
