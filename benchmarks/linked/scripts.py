"""A script says all that will happen in a linked game. No kill or brief cut may change its end."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Literal

HOST = 1
BALLS = range(1, 76)
NEVER = 99  # This stands for the call of a ball that is not drawn.
MOST_TRIES = 1_000

# The host goes on without a hall that is `dropped`, and it soon hears so. One that is `cut_off`
# hears nothing until the game is over. One that goes `alone` tells a host that was waiting.
Losing = Literal["never_starts", "hears_no_ball", "dropped", "cut_off", "alone"]
LEFT_OUT: tuple[Losing, ...] = ("never_starts", "hears_no_ball")
PARTED: tuple[Losing, ...] = ("dropped", "cut_off", "alone")


@dataclass(frozen=True)
class Terms:
    price_cents: int
    pot_count: int
    main_bp: int = 850
    pot_bp: int = 550
    in_hall_bp: int = 4100


@dataclass(frozen=True)
class Shout:
    call: int
    faces: tuple[int, ...]  # Each is a different player's.


@dataclass(frozen=True)
class Loss:
    hall: int
    how: Losing
    after_call: int = 0
    own_balls: tuple[int, ...] = ()


@dataclass(frozen=True)
class Correction:
    action: Literal["replace", "insert", "remove"]
    ball: int
    other: int | None = None

    def mended(self, balls: Sequence[int]) -> list[int]:
        if self.action == "insert":
            assert self.other
            place = balls.index(self.other)
            return [*balls[:place], self.ball, *balls[place:]]
        return [b for each in balls if (b := self.other if each == self.ball else each)]

    @property
    def shift(self) -> int:
        """Return how far it moves each bingo's call. It always comes before the first."""
        return {"replace": 0, "insert": 1, "remove": -1}[self.action]


@dataclass
class Script:
    sheets: dict[int, int]
    balls: list[int]
    bingos: dict[int, Shout]
    false_shouts: dict[int, Shout] = field(default_factory=dict)
    crossings: set[int] = field(default_factory=set)  # These calls' shouts cross the next ball.
    loss: Loss | None = None
    correction: Correction | None = None
    spoiled: tuple[int, ...] = ()  # The correction makes these winning faces bad.
    paid_before_correction: bool = False

    def true_winners(self, hall: int) -> list[int]:
        return [face for face in self.bingos[hall].faces if face not in self.spoiled]

    def record_alone(self, correction: Correction | None) -> list[int]:
        """Return the lost hall's balls. A correction mends only those that it had from the host."""
        assert self.loss
        heard = self.balls[: self.loss.after_call]
        if correction and {correction.ball, correction.other} & set(heard):
            heard = correction.mended(heard)
        return [*heard, *(ball for ball in self.loss.own_balls if ball not in heard)]

    @property
    def stayers(self) -> list[int]:
        return [hall for hall in self.sheets if not (self.loss and self.loss.hall == hall)]

    @property
    def first_call(self) -> int:
        return min(self.bingos[hall].call for hall in self.stayers)


class Perm:
    """This knows on which call each face of the halls' perm has a line."""

    def __init__(self, faces: Sequence[tuple[int, list[list[int]]]], ways: Sequence[int]) -> None:
        self._lines = {
            number: [
                [square[0] for place, square in enumerate(squares) if square and way >> place & 1]
                for way in ways
            ]
            for number, squares in faces
        }

    def completes_on(self, face: int, balls: Sequence[int]) -> int:
        """Return the call, or NEVER if these balls give it no line."""
        calls = {ball: call for call, ball in enumerate(balls, start=1)}
        return min(max(calls.get(ball, NEVER) for ball in line) for line in self._lines[face])

    def winners(self, balls: Sequence[int]) -> dict[int, list[int]]:
        """Return the faces that each call completes."""
        found: dict[int, list[int]] = {}
        for face in self._lines:
            found.setdefault(self.completes_on(face, balls), []).append(face)
        return found


class Writer:
    """A writer makes up games from a seed."""

    def __init__(self, perm: Perm, halls: int, dice: Random) -> None:
        self._perm, self._halls, self._dice = perm, range(HOST, halls + 1), dice

    def game(self, calls: dict[int, int], *, most_cards: int = 2) -> Script:
        """Return a game in which each hall has its first bingo on the call given for it."""
        dice, last = self._dice, max(calls.values())
        while True:
            balls = dice.sample(BALLS, last)
            winners = self._perm.winners(balls)
            if all(len(winners.get(call, ())) >= most_cards for call in calls.values()):
                break
        bingos = {
            hall: Shout(call, tuple(dice.sample(winners[call], dice.randint(1, most_cards))))
            for hall, call in calls.items()
        }
        return Script({hall: dice.randint(100, 900) for hall in self._halls}, balls, bingos)

    def eventful_game(self, first: int, how: Losing | None, correction: str | None) -> Script:
        """Return a game with ties, false shouts and crossings, whose first bingo is on `first`."""
        dice = self._dice
        lost = dice.choice(self._halls[1:]) if how else None
        stayers = [hall for hall in self._halls if hall != lost]
        dice.shuffle(stayers)
        tied = dice.randint(1 + (correction == "spoil"), 3)
        calls = dict.fromkeys(stayers[:tied], first)
        calls |= {hall: first + dice.choice((1, 3, 4)) for hall in stayers[tied:]}
        script = self.game(calls | {stayers[-1]: first + 4})
        self.add_false_shout(script, dice.choice(stayers))
        shouted = {each.call for each in (*script.bingos.values(), *script.false_shouts.values())}
        script.crossings = {call for call in sorted(shouted)[:-1] if dice.random() < 0.6}
        if lost and how:
            moments = (dice.randint(1, first - 1), dice.randint(1, first - 1), first + 2)
            self.add_loss(script, lost, how, dice.choice(moments))
        if correction:
            if not self.add_correction(script, correction):
                return self.eventful_game(first, how, correction)
            script.paid_before_correction = not script.spoiled and dice.random() < 0.7
        return script

    def add_false_shout(self, script: Script, hall: int) -> None:
        face = self._dice.choice(self._perm.winners(script.balls)[NEVER])
        script.false_shouts[hall] = Shout(
            self._dice.randrange(1, script.bingos[hall].call), (face,)
        )

    def add_loss(self, script: Script, hall: int, how: Losing, after_call: int = 0) -> None:
        if how in LEFT_OUT:
            script.loss = Loss(hall, how)
            return
        heard = script.balls[:after_call]
        own = self._dice.sample([ball for ball in BALLS if ball not in heard], 75 - after_call)
        winners = self._perm.winners([*heard, *own])
        call = min(each for each in winners if each > after_call)
        script.bingos[hall] = Shout(call, (winners[call][0],))
        script.loss = Loss(hall, how, after_call, tuple(own[: call - after_call]))
        script.crossings.discard(after_call)

    def _lost_bingo_stands(self, script: Script, correction: Correction, bad: list[int]) -> bool:
        if not (script.loss and script.loss.how in PARTED):
            return True
        [face] = script.bingos[script.loss.hall].faces
        record = script.record_alone(correction)
        return face not in bad and self._perm.completes_on(face, record) != NEVER

    def add_correction(self, script: Script, kind: str) -> bool:
        """Mend an early call, and deal the winners cards that are good both before and after.

        To `spoil` is to replace a ball that one more card, among the first bingos, had needed.
        Return false if these balls allow no such correction.
        """
        dice, balls, first = self._dice, script.balls, script.first_call
        before = self._perm.winners(balls)
        for _ in range(MOST_TRIES):
            early = dice.choice(balls[: first - 1])
            uncalled = dice.choice([ball for ball in BALLS if ball not in balls])
            correction = {
                "insert": Correction("insert", uncalled, early),
                "remove": Correction("remove", early),
            }.get(kind, Correction("replace", early, uncalled))
            after = self._perm.winners(correction.mended(balls))
            good = {
                call: [
                    face for face in before[call] if face in after.get(call + correction.shift, ())
                ]
                for call in {script.bingos[hall].call for hall in script.stayers}
            }
            bad = (
                [face for face in before[first] if face in after[NEVER]] if kind == "spoil" else []
            )
            still_false = all(s.faces[0] in after[NEVER] for s in script.false_shouts.values())
            stands = still_false and self._lost_bingo_stands(script, correction, bad[:1])
            if all(good.values()) and stands and (bad or kind != "spoil"):
                break
        else:
            return False
        script.correction, script.spoiled = correction, tuple(bad[:1])
        unlucky = dice.choice([h for h in script.stayers if script.bingos[h].call == first])
        for hall in script.stayers:
            shout = script.bingos[hall]
            faces = dice.sample(good[shout.call], min(len(shout.faces), len(good[shout.call])))
            extra = script.spoiled if hall == unlucky else ()
            script.bingos[hall] = Shout(shout.call, (*faces, *extra))
        return True
