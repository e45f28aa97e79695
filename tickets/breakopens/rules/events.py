"""These are the ways in which a deal's further prize is decided."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from core.kinds import Kinds
from core.words import listed
from games.rules.record import label


@dataclass(frozen=True)
class Evidence:
    """This is what is known when someone says that an event prize has been won."""

    tickets_on_sale: int
    winning_ticket: str
    balls: Sequence[int]  # The balls on the winning ticket.
    game: str  # The game that the deal is played on, or "".
    calls: Sequence[int]


class Event:
    key: ClassVar[str]
    title: ClassVar[str]
    has_prize: ClassVar[bool] = True
    needs_game: ClassVar[bool] = False
    decided: ClassVar[str]  # It finishes "a further $200 is decided".

    def fault(self, evidence: Evidence) -> str | None:
        """Say why the prize cannot be awarded on this evidence, if it cannot."""
        raise NotImplementedError

    def result(self, evidence: Evidence) -> str:
        """Word what won, for the slip and the monitors."""
        return f"No. {evidence.winning_ticket}"

    def terms(self, game: str) -> str:
        """Word, for the monitors, when it will be decided."""
        return "at sell-out"


EVENTS: Kinds[Event] = Kinds()


@EVENTS.add
class NoEvent(Event):
    key = "none"
    title = "None"
    has_prize = False

    def fault(self, evidence: Evidence) -> str | None:
        return "This deal has only instant winners."


@EVENTS.add
class AtSellOut(Event):
    key = "sell_out"
    title = "A seal, at sell-out"
    decided = "by opening the seal when the deal sells out"

    def fault(self, evidence: Evidence) -> str | None:
        if evidence.tickets_on_sale:
            return "The seal stays shut until the deal is sold out, and has been returned."
        if evidence.balls:
            return "This prize is decided by its seal, and not by balls."
        return None if evidence.winning_ticket else "Enter the number under the seal."


@EVENTS.add
class ByBalls(Event):
    key = "balls"
    title = "By the balls of a game"
    needs_game = True
    decided = "by the balls of a bingo game that is announced beforehand"

    def fault(self, evidence: Evidence) -> str | None:
        if not evidence.game:
            return "Choose the game that this deal is played on first."
        if not evidence.balls:
            return "Enter the numbers on the winning ticket."
        uncalled = [label(ball) for ball in evidence.balls if ball not in evidence.calls]
        return f"{evidence.game} has not called {listed(uncalled)}." if uncalled else None

    def result(self, evidence: Evidence) -> str:
        last = max(evidence.balls, key=evidence.calls.index)
        return f"{label(last)}, call {evidence.calls.index(last) + 1}"

    def terms(self, game: str) -> str:
        return f"on {game}" if game else "game to be named"
