"""These are the two messages of a settlement: the host's statement, and each member's check."""

from typing import Annotated

from pydantic import Field

from core.money import dollars
from core.shapes import Day, Input, Name
from core.words import short_date
from links.books.rules.lines import Sum
from links.halls import MOST_HALLS_EVER, HallNumber

TOPIC = "statement"
MOST_GAMES = 400
MOST_ENTRIES = 3_000  # So many fit in one message.

Signed = Annotated[int, Field(ge=-(10**12), le=10**12)]
GameNumber = Annotated[int, Field(ge=1, le=10**10)]


class Figures(Input):
    """These are the columns of a statement. In a correction, each is the difference."""

    sales_cents: Signed = 0
    in_hall_cents: Signed = 0
    owes_cents: Signed = Field(0, description="Its shares of the main prize and the pot.")
    won_cents: Signed = Field(0, description="The link's prizes that it pays its players.")
    miscall_cents: Signed = Field(0, description="What the host makes good after a miscall.")

    @property
    def settles_cents(self) -> int:
        """Return what the hall pays the link. It is negative if the hall receives."""
        return self.owes_cents - self.won_cents - self.miscall_cents


class Entry(Figures):
    """An entry is one hall's line for one game, or a correction to one on an earlier statement."""

    hall: HallNumber
    game: GameNumber
    business_date: Day
    correction: bool = False
    # This alone changes after the statement is drawn up, so that a member can still check it.
    now_cents: Signed = Field(description="All that the hall now settles for this game.")


class HallTotal(Figures):
    hall: HallNumber
    name: Name
    returned_cents: Sum = Field(0, description="Its part of a pot that was shared out.")

    @property
    def settles_cents(self) -> int:
        return super().settles_cents - self.returned_cents


class Statement(Input):
    """Every hall gets all of it, so that each can check every total."""

    number: Annotated[int, Field(ge=1, le=10**9)]
    month: Day
    drawn_on: Day
    halls: Annotated[tuple[HallTotal, ...], Field(min_length=1, max_length=MOST_HALLS_EVER)]
    entries: Annotated[tuple[Entry, ...], Field(max_length=MOST_ENTRIES)]
    pot_cents: Sum = Field(description="What the pot held when this was drawn up.")

    @property
    def topic(self) -> str:
        return f"{TOPIC}:{self.number}"

    @property
    def title(self) -> str:
        of_the_month = self.number % 100
        return f"{self.month:%B %Y}" + (f", no. {of_the_month}" if of_the_month > 1 else "")

    def entries_of(self, hall: int) -> list[Entry]:
        return [each for each in self.entries if each.hall == hall]


class Difference(Input):
    """This is a game for which a hall's ledger does not settle what the host says."""

    game: GameNumber
    business_date: Day
    stated_cents: Signed
    booked_cents: Signed

    @property
    def words(self) -> str:
        booked, stated = (
            f"{'receives' if cents < 0 else 'pays'} {dollars(abs(cents))}"
            for cents in (self.booked_cents, self.stated_cents)
        )
        return (
            f"For the game of {short_date(self.business_date)}, its ledger says that it {booked}, "
            f"and the host's says that it {stated}."
        )


class Check(Input):
    """A member has checked a statement against its ledger. With no differences, it agrees."""

    differences: Annotated[tuple[Difference, ...], Field(max_length=MOST_GAMES)] = ()
