"""This module keeps the tally's side prizes for one session."""

from collections import Counter
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from demo.simulation.record import TalliedRecord
from demo.simulation.rulings import Bingos, GameLog
from games.models import Game

NEIGHBOUR, KING, DRAW, SECOND_CHANCE = (
    "good_neighbour",
    "king_or_queen",
    "player_of_event",
    "second_chance",
)


class Due(NamedTuple):
    """This names a side prize by what it rests on. A draw rests on its game alone."""

    kind: str
    game: int
    part: int | None = None
    receipt: int = 0
    turn: int = 0  # A player on paper counts as a new one at each close.


@dataclass
class Award:
    slips: list[int]
    receipt: int | None  # Whose it is, unless it goes to the neighbours.
    paid: bool = False
    stands: bool = True


def _plans(game: Game) -> dict[str, Any]:
    return {each["kind"]: each for each in game.side_prizes}


class SideBoard:
    """The side board works out who is due each side prize, and keeps the books true to that."""

    def __init__(
        self,
        books: Counter[str],
        seen: Counter[str],
        slips: list[int],
        on_devices: Container[int],
        owe: Callable[[int | None, int], None],
    ) -> None:
        self._books, self._seen, self._slips = books, seen, slips
        self._on_devices, self._owe = on_devices, owe
        self._logs: list[GameLog] = []
        self._games: dict[int, Game] = {}  # As each was last seen.
        self._drawn_before: dict[int, dict[int, list[int]]] = {}  # All games' balls, by log.
        self._awards: dict[Due, Award] = {}
        self.prizes: Counter[str] = Counter()

    def follow(self, log: GameLog) -> None:
        self._logs.append(log)
        self._drawn_before[log.game.id] = {id: game.drawn for id, game in self._games.items()}

    def _wins(self) -> Iterator[tuple[GameLog, Bingos, int]]:
        for log in self._logs:
            for turn, bingos in enumerate(log.heard):
                if bingos.first_winners:
                    yield log, bingos, turn

    def _resting_on(self, kind: str, game: int, bingos: Bingos, turn: int) -> list[Due]:
        receipts = sorted({card.receipt for card, _ in bingos.first_winners})
        return [
            Due(kind, game, bingos.part.id, each, 0 if each in self._on_devices else turn)
            for each in receipts
        ]

    def _due_to_the_king(self) -> Iterator[Due]:
        for log, bingos, turn in self._wins():
            call = min((on for _, on in bingos.first_winners if on), default=0)
            ball = TalliedRecord(log.game, log.game.drawn[: bingos.balls]).ball_on(call)
            if ball is None or len({card.receipt for card, _ in bingos.first_winners}) > 1:
                continue
            for game in self._games.values():
                if KING in _plans(game) and game.id != log.game.id:
                    before = self._drawn_before[log.game.id].get(game.id, [])
                    was, now = (TalliedRecord(game, each).calls for each in (before, game.drawn))
                    if ball in now and ball not in was:
                        yield from self._resting_on(KING, game.id, bingos, turn)
            return

    def _due(self) -> list[Due]:
        due = list(self._due_to_the_king())
        for log, bingos, turn in self._wins():
            game, plans = log.game, _plans(log.game)
            if NEIGHBOUR in plans:
                winners = self._resting_on(NEIGHBOUR, game.id, bingos, turn)
                due += winners if len(winners) == 1 else []
            if SECOND_CHANCE in plans and bingos.part == game.parts.last():
                due += self._resting_on(SECOND_CHANCE, game.id, bingos, turn)
        over = (game for game in self._games.values() if game.ended_at)
        return due + [Due(DRAW, game.id) for game in over if DRAW in _plans(game)]

    @property
    def ungiven(self) -> list[Due]:
        return [each for each in self._due() if each not in self._awards]

    def give(self, game: Game, kind: str, part: int | None, receipt: int, choice: int) -> bool:
        """Book what the caller entered, and return whether it was due."""
        asked = Due(kind, game.id, part, receipt) if part else Due(kind, game.id)
        due = next((each for each in self.ungiven if each._replace(turn=0) == asked), None)
        plan = _plans(game)[kind]
        if due is None or (kind == SECOND_CHANCE and choice not in plan["amounts_cents"]):
            return False
        if kind == SECOND_CHANCE:
            self._make(due, Award([choice], receipt))
        else:
            slips, whose = (choice, None) if kind == NEIGHBOUR else (1, receipt)
            self._make(due, Award([plan["amount_cents"]] * slips, whose))
        return True

    def _make(self, due: Due, award: Award) -> None:
        self._awards[due] = award
        self._seen["side prizes"] += 1
        self._book(due, award, 1)

    def _book(self, due: Due, award: Award, sign: int) -> None:
        """Put an award into the books, or take it out. What has been paid is the hall's loss."""
        cents = sign * sum(award.slips)
        self.prizes[due.kind] += cents
        self._books[f"prizes:{due.kind}"] += cents
        if award.paid:
            self._books["errors"] -= cents
            return
        self._books["prizes_owed"] += cents
        for slip in award.slips:
            if sign > 0:
                self._owe(award.receipt, slip)
            else:
                self._slips.remove(slip)
        award.paid = award.receipt in self._on_devices

    def note_all_paid(self) -> None:
        for award in self._awards.values():
            award.paid |= award.stands

    def settle(self, game: Game) -> None:
        """Bring the awards into line with this game's balls and winners as they now are."""
        self._games[game.id] = game
        if not any(each.side_prizes for each in self._games.values()):
            return
        due = self._due()
        for each, award in self._awards.items():
            if award.stands != (each in due or each.kind == DRAW):
                award.stands = not award.stands
                self._book(each, award, 1 if award.stands else -1)
                self._seen["side prizes changed by a ruling"] += 1
        for each in due:
            if each.kind == KING and each not in self._awards:
                cents = _plans(self._games[each.game])[KING]["amount_cents"]
                self._make(each, Award([cents], each.receipt))
