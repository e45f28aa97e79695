"""The tally judges a game again by winding it back and closing each part afresh."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from demo.robots.witness import Shout
from demo.simulation.prizes import PrizeBoard, Winners
from games.models import Game, Part


@dataclass
class Bingos:
    """This holds the shouts made on one ball, and what each of their receipts won."""

    part: Part
    balls: int
    shouts: list[Shout]
    won: Counter[int]
    first_winners: Winners = field(default_factory=list)  # Empty for a carry-on.


class GameLog:
    """This holds every shout of the game in play that a close has dealt with, good or not."""

    def __init__(self, game: Game, board: PrizeBoard, books: Counter[str]) -> None:
        self.game = game
        self._board, self._books = board, books
        self._before = board.mark()
        self._booked: Counter[str] = Counter()
        self._bad: set[tuple[int, bool]] = set()
        self.heard: list[Bingos] = []
        self.paid = False

    def close(
        self, game: Game, part: Part, shouts: Sequence[tuple[Shout, int]]
    ) -> Counter[int] | None:
        """Return what each receipt wins. Each shout comes with the number of balls then out."""
        by_ball = defaultdict(list)
        for shout, balls in shouts:
            by_ball[balls].append(shout)
        winning = by_ball.pop(len(game.drawn), [])
        self.heard += [Bingos(part, balls, each, Counter()) for balls, each in by_ball.items()]
        self.heard.append(Bingos(part, len(game.drawn), winning, Counter()))
        return self._judge(game, self.heard[-1], winning)

    def _judge(self, game: Game, bingos: Bingos, cards: Sequence[Shout]) -> Counter[int] | None:
        before, is_first = self._books.copy(), not self._board.carry_on(bingos.part)
        self.game = game
        won = self._board.close(game, bingos.part, cards, game.drawn[: bingos.balls])
        self._booked.update(self._books)
        self._booked.subtract(before)
        bingos.won = won or Counter()
        bingos.first_winners = self._board.winners if is_first and won is not None else []
        return won

    def shift(self, place: int, balls: int) -> None:
        """Move the shouts made after a place in the run, where a ball went in or came out."""
        for bingos in self.heard:
            bingos.balls += balls * (place < bingos.balls)

    def strike_out(self, face_number: int) -> None:
        """Note that a face on paper is bad."""
        self._bad.add((face_number, False))

    def judge_again(self, game: Game) -> bool:
        """Return whether every part still has its winners, so that the game stays over."""
        self._board.wind_back(self._before)
        self._books.subtract(self._booked)
        self._booked.clear()
        closed: set[int] = set()
        spent: dict[int, set[tuple[int, bool]]] = defaultdict(set)
        for bingos in self.heard:
            part = bingos.part
            carry_on = self._board.carry_on(part)
            cards = [
                card
                for card in bingos.shouts
                if part.id not in closed
                and not card.face_keys & self._bad
                and not (carry_on in ("consolation", "second") and card.face_keys & spent[part.id])
                and not (carry_on == "pot" and not card.tickets)
            ]
            if self._judge(game, bingos, cards) is None:
                continue
            spent[part.id].update(*(card.face_keys for card, _ in self._board.winners))
            if not self._board.carry_on(part):
                closed.add(part.id)
        return closed == {bingos.part.id for bingos in self.heard}
