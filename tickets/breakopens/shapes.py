"""These shapes are the requests and answers about break-open tickets."""

from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from core.shapes import Answer, Approvable, Cents, Code, Id, Input, Reason, Window
from core.versions import QuotedVersion
from tickets.breakopens.rules.plan import MOST_STEPS, MOST_TICKETS, TicketPlan, TicketTerms

Serial = Annotated[
    str, Field(max_length=40, pattern=r"^[A-Za-z0-9][A-Za-z0-9 ./#_-]*$"), AfterValidator(str.upper)
]
Tickets = Annotated[int, Field(ge=0, le=MOST_TICKETS)]
Status = Literal["in_stock", "out", "open", "closed"]


class TicketTypeDraft(TicketTerms):
    version: QuotedVersion = None


class TicketTypeState(Answer):
    code: str
    settings: TicketPlan
    profit_cents: int = Field(description="From a deal that sells out and pays every prize.")
    further_prizes: str
    in_stock: int
    version: str


class DealDelivery(Input):
    ticket_type: Code
    serials: Annotated[tuple[Serial, ...], Field(min_length=1, max_length=200)]


class DealQuery(Window):
    serial: Annotated[str, Field(max_length=200)] = ""
    status: Status | None = None


class DealTaking(Input):
    session_id: Id
    staff_id: Id | None = Field(None, description="The seller, if a manager acts for them.")


class DealReturn(Input):
    unsold: Tickets
    winners_cents: Cents = Field(description="Paid from the drawer. Leave out any put on a slip.")
    count_id: Id | None = Field(None, description="If given, it must be the turn that is out.")


class CountCorrection(Approvable):
    unsold: Tickets
    winners_cents: Cents = 0
    reason: Reason


class LateTurn(CountCorrection):
    session_id: Id
    staff_id: Id


class DealStoreCount(Approvable):
    tickets: Tickets
    reason: Reason
    close: bool = Field(False, description="Also take the deal off sale.")


class DealWinner(Input):
    session_id: Id
    amount_cents: Annotated[Cents, Field(ge=1)]


class EventGameChoice(Input):
    game_id: Id


class EventDecision(Input):
    session_id: Id
    winning_ticket: Annotated[str, Field(max_length=12, pattern=r"^[A-Za-z0-9 -]*$")] = Field(
        "", description="The number under the seal."
    )
    balls: tuple[Annotated[int, Field(ge=1, le=75)], ...] = Field(
        (), max_length=24, description="Those on the winning ticket, if a game decides it."
    )
    winners: Annotated[int, Field(ge=1, le=20)] = Field(1, description="They share equally.")
    pots: tuple[Code, ...] = Field((), max_length=MOST_STEPS, description="Any that it also wins.")


class SlipCancellation(Input):
    reason: Reason


class DealFigures(Answer):
    sold: int = 0
    missing: int = 0
    sales_cents: int = 0
    winners_cents: int = Field(0, description="Instant winners paid from drawers.")
    slips_cents: int = Field(0, description="Instant winners put on slips.")
    event_cents: int = 0
    pots_cents: int = Field(0, description="Put into pots.")
    win_cents: int = 0

    @property
    def instants_cents(self) -> int:
        return self.winners_cents + self.slips_cents


class DealCountState(Answer):
    id: int
    at: datetime
    session_id: int | None = Field(description="Null for a count in the store.")
    session: str
    staff_id: int | None
    seller: str
    tickets_before: int
    unsold: int | None = Field(description="Null while the seller has the deal.")
    winners_cents: int
    sold: int
    win_cents: int = Field(description="What the drawer should gain.")


class DealSlipState(Answer):
    number: int
    amount_cents: int
    status: str
    for_event: bool


class DealState(Answer):
    id: int
    serial: str
    name: str
    settings: TicketPlan
    status: Status
    received_on: date
    tickets_left: int
    prizes_left_cents: int = Field(description="The instant winners that are not yet paid.")
    totals: DealFigures
    game_id: int | None
    result: str = Field(description="What won its event prize, once that is decided.")
    counts: list[DealCountState]
    slips: list[DealSlipState]


class DealAward(Answer):
    slips: list[int] = Field(description="The numbers of the new prize slips.")
    each_cents: int
    held: bool


class SessionBreakOpens(Answer):
    totals: DealFigures = Field(description="With anything put right since its close.")
    out: list[str] = Field(description="The deals that sellers have yet to return.")


class LiveEventGame(Answer):
    name: str
    prize_cents: int
    terms: str = Field(description="When it is decided, or else what won.")
    game_id: int | None
    won_at: datetime | None
