"""This is the interface for a game that takes the stage, though its app is above the floor.

Its class is named in the `STAGED_GAMES` setting, which is all that the floor's screens
and the devices know of it. The snapshot's shape is made from these classes, so a
class's module must not import `floor.live.snapshot_shape` or `devices.shapes`.

Its parts of the shared pages are templates: see `floor/templatetags/side_games.py`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Any, ClassVar, Literal, TypeVar, cast

from django.conf import settings
from django.utils.module_loading import import_string
from pydantic import create_model
from pydantic.fields import FieldInfo

from core.shapes import Answer
from floor.closing.shapes import Check
from floor.console.shapes import Console
from floor.live.selectors.board import Board
from hall.house_rules import HouseRules
from sessions.models import BingoSession

Shape = TypeVar("Shape", bound=Answer)
StopReason = Literal["main_game", "hall_paused"]


@dataclass(frozen=True)
class PotOutlook:
    """This is what the forecast needs to know of a side game's pot."""

    ways: tuple[int, ...]
    count: int
    share_bp: int
    price_cents: int
    most_games: int
    # By the id of each type of session that has played it: its usual games, and faces in each.
    usual: Mapping[int, tuple[int, int]]


class StagedGame(ABC):
    """This is what the screens know of any such game. A linked game needs no more."""

    key: str  # Its field in the snapshot.
    state_shape: type[Answer]
    # By the name of each part of a shared page that it fills, the template that does so.
    parts: ClassVar[Mapping[str, str]] = {}

    @abstractmethod
    def state(self, board: Board | None) -> Answer | None:
        """Return what the room sees, or None if it is off. Every ball waits for this."""

    def direct(self, console: Console, board: Board) -> Console:
        """Return the caller's console for that session, with any steps and words of its own."""
        return console

    def checks(self, session: BingoSession) -> Iterable[Check]:
        """Return its lines of the checklist for a session's close."""
        return ()


class SideGame(StagedGame):
    """A side game is played between those of the program, with its own cards and books."""

    ledger_code: str  # Its sales, prizes and pot are booked under this.
    name: str

    @abstractmethod
    def stop(self, reason: StopReason) -> None:
        """Give up the stage until staff start it again. This runs inside a command."""

    @abstractmethod
    def end(self, session: BingoSession) -> None:
        """Pay or refund what is unfinished, as the session ends. This runs inside a command."""

    @abstractmethod
    def games_held(self, account_id: int) -> list[int]:
        """Return the ids of the unfinished games in which this account has cards."""

    @abstractmethod
    def accounts_in_open_sessions(self) -> Iterable[int]:
        """Return the ids of the accounts that have bought cards for a session that is open."""

    def pot_outlook(self, since: date, rules: HouseRules) -> PotOutlook | None:
        """Say how its pot is played for, going by the sessions since that day, if it has one."""
        return None


@cache
def staged_games() -> tuple[StagedGame, ...]:
    return tuple(import_string(path)() for path in settings.STAGED_GAMES)


def side_games() -> list[SideGame]:
    return [game for game in staged_games() if isinstance(game, SideGame)]


def with_fields(
    added: Iterable[tuple[str, Any, FieldInfo]], *, before: str
) -> Callable[[type[Shape]], type[Shape]]:
    """Give an answer a typed field for each game, so that the API's schema describes it.

    Each is a name, a type and settings. They go in before the field `before`.
    """

    def extend(shape: type[Shape]) -> type[Shape]:
        fields = [(name, info.annotation, info) for name, info in shape.model_fields.items()]
        place = list(shape.model_fields).index(before)
        fields[place:place] = added
        definitions: dict[str, Any] = {name: (kind, info) for name, kind, info in fields}
        # A subclass could only add its fields at the end, so the shape is made afresh.
        extended = create_model(
            shape.__name__, __base__=Answer, __module__=shape.__module__, **definitions
        )
        return cast(type[Shape], extended)

    return extend
