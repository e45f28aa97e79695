"""These are the API's requests and answers for raffles."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from core.shapes import Answer, Approvable, Cents, Id, Input, Reason, Remark
from core.versions import QuotedVersion
from sales.printing.shapes import PrintJob
from sales.till.shapes.sales import CardReference, VoidPayer
from tickets.raffles.rules.cards import Card
from tickets.raffles.rules.plan import MOST_TICKETS_A_SALE, Bundle, RafflePlan, RaffleTerms

RoundStatus = Literal["selling", "closed", "drawn", "awarded", "cancelled"]
Tickets = Annotated[int, Field(ge=1, le=MOST_TICKETS_A_SALE)]


class RaffleDraft(RaffleTerms):
    version: QuotedVersion = None


class RaffleState(Answer):
    code: str
    settings: RafflePlan
    terms: str = Field(description="Its rule at today's rates, in words.")
    version: str


class NewRaffleSale(Input):
    bundle: Tickets = Field(description="The number of tickets in the bundle.")
    quantity: Tickets = Field(1, description="How many such bundles.")
    total_cents: Cents = Field(description="The total that the seller saw.")
    card_reference: CardReference = Field("", description="If given, a card paid for all of it.")


class RaffleSaleState(Answer):
    first_number: int
    number: int = Field(description="That of its last ticket.")
    words: str
    raffle: str
    session_id: int
    at: datetime
    total_cents: int
    card_reference: str
    voided_at: datetime | None


class RaffleVoid(Approvable):
    reason: Reason
    paid_from: VoidPayer | None = Field(
        None, description="If left out, your own open drawer, or else the seller's."
    )


class RaffleVoided(RaffleSaleState):
    give_back: str = Field(description="How the money goes back, in words.")


class RafflePrintJob(PrintJob):
    stubs: bool = Field(False, description="A copy has stubs too. An original always has.")


class NewDraw(Approvable):
    ticket: Id
    reason: Remark = Field("", description="Needed for a redraw.")
    mistyped: bool = Field(False, description="This replaces a number that was entered wrongly.")


class RaffleAward(Approvable):
    card: Card | None = Field(None, description="The card that the winner picked. `AS` is the ace.")


class CardCorrection(Approvable):
    card: Card
    reason: Reason


class RaffleUndoing(Approvable):
    reason: Reason


class DrawState(Answer):
    ticket: int
    at: datetime
    outcome: Literal["stands", "redrawn", "mistyped"]
    reason: str = Field(description="Why it was redrawn.")
    drawn_by: str
    witness: str


class RoundState(Answer):
    code: str
    name: str
    kind: str
    session_id: int
    terms: str
    bundles: list[Bundle]
    status: RoundStatus
    tickets: int = Field(description="Sold, less those voided or refunded.")
    sales_cents: int
    prize_cents: int
    pot_cents: int | None = Field(description="What the ace would win, or won, in this session.")
    cards_left: list[str] | None
    card: str
    draws: list[DrawState]
    slips: list[int]


class LiveRaffle(Answer):
    name: str
    status: RoundStatus
    prize_cents: int
    terms: str = Field(description="Its prices, or how far its draw has come.")
    ticket: int | None = Field(description="The number drawn.")
    changed_at: datetime | None = Field(description="When it was last drawn, or won.")
    pot: str | None = Field(description="The code of its pot.")
    pot_cents: int | None
    pot_terms: str
