"""A ticket type is a piece of the hall's set-up. Each deal keeps a copy of its own."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from core.money import dollars, spoken_dollars
from core.shapes import MAX_CENTS, Cents, Code, Input, Name
from core.words import listed
from tickets.breakopens.rules.events import EVENTS, Event

MOST_TICKETS = 100_000
MOST_STEPS = 4
LEAST_LIKELY_PAYOUT_PERCENT = 30


class PotStep(Input):
    pot: Code
    step_cents: Annotated[Cents, Field(ge=1)]


class TicketTerms(Input):
    name: Name
    form_number: Annotated[str, Field(max_length=30, pattern=r"^[^\n\t]*$")] = ""
    ticket_count: Annotated[int, Field(ge=1, le=MOST_TICKETS)]
    price_cents: Annotated[int, Field(ge=1, le=100_00)]
    prizes_cents: Cents = Field(description="All of a deal's instant winners.")
    event: Annotated[str, EVENTS] = Field("none", description="How a further prize is decided.")
    event_prize_cents: Cents = 0
    steps: tuple[PotStep, ...] = Field(
        (), max_length=MOST_STEPS, description="What each deal that sells out adds to pots."
    )
    retired: bool = Field(False, description="No more deals are received, nor is it in the guide.")

    @property
    def deciding(self) -> Event:
        return EVENTS[self.event]()

    @property
    def takings_cents(self) -> int:
        return self.ticket_count * self.price_cents

    @property
    def profit_cents(self) -> int:
        """What a deal leaves if it sells out and every prize is claimed."""
        steps = sum(step.step_cents for step in self.steps)
        return self.takings_cents - self.prizes_cents - self.event_prize_cents - steps

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if self.deciding.has_prize and not (self.event_prize_cents or self.steps):
            raise ValueError("Enter the event prize.")
        if self.event_prize_cents and not self.deciding.has_prize:
            raise ValueError("Say how the event prize is decided.")
        if len({step.pot for step in self.steps}) < len(self.steps):
            raise ValueError("Give each pot one step.")
        if self.takings_cents > MAX_CENTS:
            raise ValueError(f"A deal cannot take more than {dollars(MAX_CENTS)}.")
        return self

    def doubt(self) -> str | None:
        """Return a question if the figures look like a typing slip."""
        given = self.takings_cents - self.profit_cents
        if (
            self.profit_cents > 0
            and given * 100 >= self.takings_cents * LEAST_LIKELY_PAYOUT_PERCENT
        ):
            return None
        takes = f"A deal of {self.name} would take {dollars(self.takings_cents)}"
        return f"{takes} and pay {dollars(given)}. Is that right?"

    def further_prizes(self, pot_names: dict[str, str]) -> str:
        """Word the event prize and the steps, if there are any."""
        said = []
        if self.deciding.has_prize:
            cents = self.event_prize_cents
            prize = f"A further {spoken_dollars(cents)}" if cents else "A jackpot"
            said.append(f"{prize} is decided {self.deciding.decided}.")
        if self.steps:
            steps = [f"{spoken_dollars(s.step_cents)} to {pot_names[s.pot]}" for s in self.steps]
            said.append(f"Each deal sold out adds {listed(steps)}.")
        return " ".join(said)


class TicketPlan(TicketTerms):
    code: Code
