"""This class is all that the floor's screens know of linked games."""

from collections.abc import Iterator

from floor.closing.shapes import Check
from floor.console.shapes import Console
from floor.live.selectors.board import Board
from floor.stage.side_games import StagedGame
from links.live.selectors import closing_check, linked_console, live_links, rooms_of
from links.live.shapes import LiveLinks
from sessions.models import BingoSession


class LinkedGames(StagedGame):
    key = "link"
    state_shape = LiveLinks
    parts = {part: f"links/live/{part}.html" for part in ("monitor_head", "tonight", "put_right")}

    def state(self, board: Board | None) -> LiveLinks | None:
        return live_links(board) if board else None

    def direct(self, console: Console, board: Board) -> Console:
        return linked_console(console, board)

    def checks(self, session: BingoSession) -> Iterator[Check]:
        if rooms := rooms_of(Board(session)):
            yield closing_check(rooms)
