"""These are the two messages of a linked game: the host's notice, and each hall's report.

Each is its sender's whole state, so that a repeat or a gap does no harm. Neither names a player.
"""

from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, AwareDatetime, Field

from core.shapes import Cents, Day, Input, Name
from games.plans import Ball
from games.rules.record import Entry, correction_fault, replay
from links.books.rules.lines import Extras, LinkPot, Prizes, Sum, prizes_for
from links.halls import MOST_HALLS, HallNumber
from links.terms import Call, LinkTerms

MOST_CORRECTIONS = 100
MOST_LINES = 75 + 2 * MOST_CORRECTIONS  # A ball that is taken out can be called again.
MOST_FACES = 12

Count = Annotated[int, Field(ge=0, le=1_000_000)]
Mask = Annotated[int, Field(ge=0, lt=1 << 25)]
Square = Annotated[tuple[Annotated[int, Field(ge=0, le=99)], ...], Field(max_length=2)]

# Sales are `closing` from the host's Start until it locks the prizes.
Phase = Literal["selling", "closing", "playing", "over", "abandoned"]


def game_number(day: date, of_the_day: int) -> int:
    return int(f"{day:%Y%m%d}{of_the_day:02}")


class Message(Input):
    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Correction(Message):
    action: Literal["replace", "insert", "remove"]
    ball: Ball
    other: Ball | None = None
    after_close: bool = False


# A line of the call log is a ball, or a correction.
LogLine = Ball | Correction


def entry_of(line: LogLine) -> Entry:
    if isinstance(line, int):
        return Entry("call", line)
    return Entry(line.action, line.ball, line.other, line.after_close)


def line_of(entry: Entry) -> LogLine:
    if entry.action == "call":
        return entry.ball
    return Correction.model_validate(entry, from_attributes=True)


def _can_be_replayed(log: tuple[LogLine, ...]) -> tuple[LogLine, ...]:
    drawn: list[int] = []
    for place, line in enumerate(log):
        if isinstance(line, int) and line not in drawn:
            drawn.append(line)
        elif isinstance(line, int) or correction_fault(drawn, entry_of(line)):
            raise ValueError(f"Line {place + 1} of the call log cannot follow those before it.")
        else:
            drawn = replay(map(entry_of, log[: place + 1]))
    return log


Log = Annotated[tuple[LogLine, ...], Field(max_length=MOST_LINES), AfterValidator(_can_be_replayed)]


class Face(Message):
    """This is a face that a hall has verified, for every room to see."""

    hall: HallNumber
    face_number: Annotated[int, Field(ge=0, le=10**10)]
    squares: Annotated[tuple[Square, ...], Field(min_length=25, max_length=25)]
    valid: bool
    # The true reason may tell of its player's purchase, so it stays in its own hall.
    reason: Literal["", "This card cannot win."] = ""
    way: Mask
    covered: Mask
    missing: Mask
    completed_on: Call | None = None


Faces = Annotated[tuple[Face, ...], Field(max_length=MOST_FACES)]


class Bingo(Message):
    """This is a hall's first bingo, as its own close stands."""

    call: Call
    cards: Annotated[int, Field(ge=1, le=1_000)]
    shout: Count = Field(description="Its earliest winner was this one of the hall's shouts.")


class Parting(Message):
    """This says how a hall left the game, and which of the link's prizes were then open to it.

    It owes no share of a prize that was open. If it finishes alone, its first bingo wins it.
    """

    how: Literal["alone", "gave_up"]
    main_open: bool = True
    pot_open: bool = True


class Win(Input):
    """This is one hall's part of the link's prizes."""

    hall: HallNumber
    cards: Annotated[int, Field(ge=1, le=1_000)]
    main_cents: Sum
    pot_cents: Sum = 0


class Result(Input):
    """This says who won the link's prizes. A new ruling can leave them with no winner."""

    call: Call | None
    pot_won: bool
    wins: Annotated[tuple[Win, ...], Field(max_length=MOST_HALLS)]
    heard: Annotated[dict[HallNumber, Count], Field(max_length=MOST_HALLS)] = Field(
        description="Each hall's shouts by the close. A later one on the same call is too late."
    )

    def win_of(self, hall: int) -> Win | None:
        return next((win for win in self.wins if win.hall == hall), None)


class Report(Message):
    """A report is all that a hall has to tell the host. The host's own room makes one too."""

    sales_cents: Cents = Field(0, description="Once it is ready, as they were at its Start.")
    ready: bool = Field(False, description="It has started the game, so its sales are closed.")
    playing: bool = Field(True, description="It has sales, and its part can still be won.")
    paused: bool = False
    log: Log = Field((), description="What it has shown of the host's.")
    asking: bool = Field(False, description="Its caller must ask for bingos before another ball.")
    replaying: bool = Field(False, description="It was reopened, and its board is behind its log.")
    shouts: Count = Field(0, description="How many it has taken in this game.")
    cleared: Count = Field(0, description="How many of them had come to nothing when it last said.")
    shouting: bool = Field(False, description="Until it closes, or says that it has no bingo.")
    faces: Faces = ()
    answered: Count = Field(0, description="The last stop to which it said: no bingo here.")
    bingo: Bingo | None = None
    in_doubt: bool = Field(False, description="Its own close waits for a new ruling.")
    parting: Parting | None = None
    corrected_to: Count = Field(0, description="Once parted: the host's lines that it has heeded.")
    extras: Extras = Extras()
    # These repeat what it has heard, for a host that has been restored from a backup.
    result: Result | None = None
    rulings: Annotated[int, Field(ge=0, le=10_000)] = 0  # The host must be able to count on.

    @property
    def lines_heeded(self) -> int:
        """Say how many lines of the host's log its record, and so its bingo, takes into account."""
        return max(len(self.log), self.corrected_to)


class HallLine(Message):
    """This is one hall as the host sees it. Its settlement follows from the notice alone."""

    number: HallNumber
    name: Name
    # A hall is `left_out` before the first ball, and `dropped` after it.
    standing: Literal["in", "left_out", "dropped"] = "in"
    lost: bool = Field(False, description="The host has no connection to it.")
    joined: bool = Field(False, description="It has the game in a session that is open.")
    ready: bool = False
    playing: bool = True
    paused: bool = False
    sales_cents: Cents = Field(0, description="These stand once the prizes are locked.")
    shouts: Count = 0
    bingo: Bingo | None = None
    named: bool = Field(False, description="A result has named it a winner, now or earlier.")
    in_doubt: bool = Field(False, description="Or it has yet to hear a correction that may matter.")
    excused: bool = Field(False, description="The host's manager will not wait for that doubt.")
    parting: Parting | None = Field(None, description="The host's guess, until it is heard from.")
    extras: Extras = Extras()

    @property
    def in_play(self) -> bool:
        return self.standing == "in" and self.playing

    @property
    def holds_up_a_ruling(self) -> bool:
        return self.standing == "in" and self.in_doubt and not self.excused


Halls = Annotated[tuple[HallNumber, ...], Field(max_length=MOST_HALLS)]


class Stop(Message):
    """A stop holds up the next ball until each hall that is still playing has answered it."""

    number: Count
    halls: Halls = Field(
        description="Those that have shouted. At the pot's count there may be none."
    )
    waiting: Halls = Field((), description="Those that have yet to answer.")


class Notice(Message):
    """A notice is all that the host has to tell the halls about one game."""

    number: Annotated[int, Field(ge=1, le=10**10)]
    business_date: Day
    starts_at: AwareDatetime = Field(description="The host's session.")
    place: Count = Field(1, description="Among that session's games of this link.")
    terms: LinkTerms
    province: Annotated[str, Field(max_length=40)] = Field(description="Whose closing procedure.")
    phase: Phase = "selling"
    halls: Annotated[tuple[HallLine, ...], Field(max_length=MOST_HALLS)] = ()
    pot: LinkPot = Field(description="As it stood before this game's sales.")
    log: Log = ()
    by_software: bool = False
    showing: Ball | None = None
    stops: Count = Field(0, description="How many there have been.")
    stop: Stop | None = None
    faces: Faces = ()
    result: Result | None = None
    rulings: Count = Field(0, description="How often the link's prizes have been closed or ruled.")
    in_doubt: bool = Field(False, description="Every unpaid slip of the link's prizes is held.")

    def hall(self, number: int) -> HallLine | None:
        return next((hall for hall in self.halls if hall.number == number), None)

    @property
    def locked(self) -> bool:
        return self.phase in ("playing", "over") or bool(self.log)

    @property
    def pooled(self) -> list[HallLine]:
        """List the halls whose sales make the prizes. A dropped hall's share is the host's cost."""
        return [hall for hall in self.halls if hall.standing != "left_out"]

    @property
    def prizes(self) -> Prizes:
        return prizes_for(self.terms, [hall.sales_cents for hall in self.pooled], self.pot)

    @property
    def main_cents(self) -> int:
        return self.prizes.main_cents

    @property
    def pot_cents(self) -> int:
        return self.prizes.pot_cents

    @property
    def pot_count(self) -> int:
        return self.pot.count
