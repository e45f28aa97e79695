"""A raffle is a piece of the hall's set-up. Each session that sells it keeps a copy."""

from datetime import date
from typing import Annotated, Self

from pydantic import Field, model_validator

from core.money import NICKEL, WHOLE_BP, rate_words, share_of, spoken_dollars
from core.shapes import Code, Day, Input, Name, RateBp
from core.words import listed
from progressives.rules.play_offs import Weekday
from tickets.raffles.rules.cards import THE_ACE, Card
from tickets.raffles.rules.kinds import RAFFLE_KINDS, RaffleKind

MOST_TICKETS_A_SALE = 500
LIKELY_PAYOUTS_BP = range(20_00, 75_01)


class Bundle(Input):
    tickets: Annotated[int, Field(ge=1, le=MOST_TICKETS_A_SALE)]
    price_cents: Annotated[int, Field(ge=NICKEL, le=1_000_00, multiple_of=NICKEL)]

    @property
    def words(self) -> str:
        return f"{self.tickets} for {spoken_dollars(self.price_cents)}"


class RaffleRates(Input):
    prize_bp: Annotated[RateBp, Field(ge=1)] = Field(description="The share of sales that is won.")
    pot_bp: RateBp = Field(0, description="The share that goes into the pot of Catch the Ace.")

    def prize_from(self, sales_cents: int) -> int:
        return share_of(sales_cents, self.prize_bp)

    def pot_share_from(self, sales_cents: int) -> int:
        return share_of(sales_cents, self.pot_bp)


class RaffleRateChange(RaffleRates):
    starts_on: Day


class RaffleTerms(RaffleRates):
    name: Name
    kind: Annotated[str, RAFFLE_KINDS]
    bundles: tuple[Bundle, ...] = Field(min_length=1, max_length=6)
    rate_changes: tuple[RaffleRateChange, ...] = Field((), max_length=50)
    session_types: tuple[Code, ...] = Field(
        (), max_length=40, description="Those that sell it; none is all."
    )
    weekdays: tuple[Weekday, ...] = Field((), max_length=7, description="0 is Monday; none is all.")
    pot: Code | None = Field(None, description="Catch the Ace makes its own if this is left out.")
    cards_gone: tuple[Card, ...] = Field(
        (), max_length=51, description="Taken from its first deck before it was entered here."
    )
    retired: bool = False

    @property
    def playing(self) -> RaffleKind:
        return RAFFLE_KINDS[self.kind]()

    @property
    def all_rates(self) -> list[RaffleRates]:
        return [self, *sorted(self.rate_changes, key=lambda change: change.starts_on)]

    def rates_on(self, day: date) -> RaffleRates:
        begun = [change for change in self.rate_changes if change.starts_on <= day]
        return max(begun, key=lambda change: change.starts_on) if begun else self

    def is_sold_in(self, session_type: str, day: date) -> bool:
        return (
            not self.retired
            and (not self.session_types or session_type in self.session_types)
            and (not self.weekdays or day.weekday() in self.weekdays)
        )

    @property
    def prices(self) -> str:
        return listed([bundle.words for bundle in self.bundles])

    def words_on(self, day: date) -> str:
        rates = self.rates_on(day)
        return self.playing.words(rates.prize_bp, rates.pot_bp)

    def doubt(self) -> str | None:
        """Return a question if a rate looks like a typing slip."""
        for rates in self.all_rates:
            if (given := rates.prize_bp + rates.pot_bp) not in LIKELY_PAYOUTS_BP:
                return (
                    f"{self.name} would give back {rate_words(given)} of its sales. Is that right?"
                )
        return None

    @model_validator(mode="after")
    def _whole(self) -> Self:
        for rates in self.all_rates:
            if fault := self.playing.fault(rates.pot_bp):
                raise ValueError(fault)
            if rates.prize_bp + rates.pot_bp > WHOLE_BP:
                raise ValueError("The prize and the pot cannot take more than all of the sales.")
        if (self.pot or self.cards_gone) and not self.playing.has_deck:
            raise ValueError("Only Catch the Ace has a pot and a deck.")
        if THE_ACE in self.cards_gone:
            raise ValueError("The ace of spades is in the deck until it wins.")
        if len({bundle.tickets for bundle in self.bundles}) < len(self.bundles):
            raise ValueError("Give each number of tickets one price.")
        if len({change.starts_on for change in self.rate_changes}) < len(self.rate_changes):
            raise ValueError("Give each date one change of rates.")
        return self


class RafflePlan(RaffleTerms):
    code: Code
