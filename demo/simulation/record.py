"""This is the tally's own reading of a game's balls: the calls, and what they cover."""

from collections.abc import Sequence

from demo.robots.witness import Shout
from games.models import Game, Part

NUMBERS = range(1, 76)


class TalliedRecord:
    def __init__(self, game: Game, balls: Sequence[int]) -> None:
        self._played = {n for n in NUMBERS if "BINGO"[(n - 1) // 15] in game.letters}
        self.calls: list[int] = []
        # The call that covered each number. It is 0 for one that was free from the start.
        self._covered_on = dict.fromkeys(_free_from_the_start(game), 0)
        self.dead_balls = 0
        for ball in balls:
            if ball in self._covered_on or ball not in self._played:
                self.dead_balls += 1
                continue
            self._call(ball)
            if len(self.calls) == 1 and game.free_numbers == "first_ball_parity":
                self._give([n for n in NUMBERS if (n - ball) % 2 == 0])
            if len(self.calls) == game.wild_ball:
                wilds = sorted(n for n in self.to_come if (n - ball) % 10 == 0)
                if game.wilds_free:
                    self._give(wilds)
                else:
                    for wild in wilds:
                        self._call(wild)

    def _call(self, number: int) -> None:
        self.calls.append(number)
        self._covered_on[number] = len(self.calls)

    def _give(self, numbers: Sequence[int]) -> None:
        self._covered_on = dict.fromkeys(numbers, len(self.calls)) | self._covered_on

    @property
    def to_come(self) -> set[int]:
        return self._played - self._covered_on.keys()

    def ball_on(self, call: int) -> int | None:
        return self.calls[call - 1] if call else None

    def completed_on(self, shout: Shout, part: Part) -> int | None:
        """Return the call that gave the last of a shout's faces the pattern, or None."""
        never = len(self.calls) + 1
        last = 0 if len(shout.faces) >= part.faces else never
        for face in shout.faces:
            daubed = [
                min((self._covered_on.get(number, never) for number in held), default=0)
                for held in face.squares
            ]
            ways = (max(on for at, on in enumerate(daubed) if way >> at & 1) for way in part.ways)
            last = max(last, min(ways))
        return last if last < never else None


def _free_from_the_start(game: Game) -> list[int]:
    day = game.session.business_date.day
    step, like = {
        "odd": (2, 1),
        "even": (2, 0),
        "date_parity": (2, day),
        "date_digit": (10, day),
    }.get(game.free_numbers or "", (0, 0))
    return [n for n in NUMBERS if step and (n - like) % step == 0]
