"""These selectors read a session's games, and how far play has gone on each product."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet

from core.errors import found
from core.prepared import prepared, prepared_values
from games.linking import watch
from games.models import Game, Part
from games.rules.record import Entry, replay
from sessions.models import BingoSession
from sessions.selectors.sessions import get_session


@prepared
def _game(game_id: int) -> QuerySet[Game]:
    return Game.objects.filter(id=game_id)


class GameAsSold(NamedTuple):
    """This is what selling needs of a game. Every sale reads every game, so it is no model."""

    id: int
    code: str
    name: str
    colour: str
    played_on: str
    products: list[str]
    tickets: list[str]
    opens: list[str]
    position: int
    status: str
    started_at: datetime | None
    ended_at: datetime | None


@prepared_values
def _games_as_sold(session_id: int) -> QuerySet[Game, Any]:
    return Game.objects.filter(session_id=session_id).values_list(*GameAsSold._fields)


@prepared
def _parts(game_id: int) -> QuerySet[Part]:
    return Part.objects.filter(game_id=game_id)


def read_game(game_id: int) -> Game:
    """Return a game's row alone. Commands use `get_game`, unless they are the link's own."""
    return found(_game(game_id), "such game")


def get_game(game_id: int, session: BingoSession | None = None) -> Game:
    """Return a game. Pass its session if that has been read already, to save a query."""
    game = read_game(game_id)
    game.session = session or get_session(game.session_id)
    watch(game)
    return game


def parts_of(game: Game) -> list[Part]:
    parts = _parts(game.id)
    for part in parts:
        part.game = game
    return parts


def game_in_play() -> Game | None:
    return Game.objects.filter(status__in=Game.IN_PLAY).select_related("session").first()


def log_of(game: Game) -> list[Entry]:
    return [Entry(*row) for row in game.log.values_list("action", "ball", "other", "after_close")]


def balls_due_in_tray(game: Game) -> int:
    """Count the balls called. A linked game's board is behind them after a part is reopened."""
    return len(replay(log_of(game)) if game.link else game.drawn)


@dataclass(frozen=True)
class Progress:
    """This says how far play has gone on one product."""

    games: tuple[GameAsSold, ...]
    is_ticket: bool
    opens_with: GameAsSold | None = None

    @property
    def held_back(self) -> bool:
        """Say whether the product goes on sale only with a game that has yet to start."""
        game = self.opens_with
        return game is not None and game.status in Game.SELLING

    @property
    def closes_with(self) -> GameAsSold:
        """Return the game whose start takes the product off sale.

        That is the first game for a ticket, and the last for anything else. A game that was
        skipped never starts, so it counts only if all were.
        """
        games = [g for g in self.games if g.status != Game.Status.SKIPPED] or list(self.games)
        begun = [game for game in games if game.started_at]
        return (begun or games)[0] if self.is_ticket else games[-1]

    @property
    def on_sale(self) -> bool:
        return self.closes_with.status in Game.SELLING and not self.held_back

    @property
    def gone(self) -> list[str]:
        """Name the pages that a latecomer has missed."""
        return [game.name for game in self.games if game.started_at]

    def sells_as(self, *, electronic: bool) -> bool:
        """Say whether a game still to come can be played that way. A ticket suits either way."""
        other = "paper" if electronic else "devices"
        return self.is_ticket or any(
            game.played_on != other and not game.started_at for game in self.games
        )

    def revealed_since(self, moment: datetime) -> bool:
        """Say whether what was bought then has been played, or can be read against a pre-call."""
        return any(
            game.status in (*Game.IN_PLAY, Game.Status.SUSPENDED, Game.Status.REOPENED)
            or (game.ended_at is not None and game.started_at and game.ended_at >= moment)
            for game in self.games
        )


def progress_by_product(session_id: int) -> dict[str, Progress]:
    """Return the progress of each product that has a game in this session, in one query."""
    games = [GameAsSold(*row) for row in _games_as_sold(session_id)]
    tickets = {code for game in games for code in game.tickets}
    opened_by = {code: game for game in reversed(games) for code in game.opens}
    played_in = defaultdict(list)
    for game in games:
        for code in dict.fromkeys(game.products + game.tickets):
            played_in[code].append(game)
    return {
        code: Progress(tuple(its_games), code in tickets, opened_by.get(code))
        for code, its_games in played_in.items()
    }
