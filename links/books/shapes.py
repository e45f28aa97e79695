"""These are the API's requests and answers for a link's money."""

from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from core.shapes import MAX_CENTS, Answer, Approvable, Cents, Day, Reason
from links.books.messages import Difference
from links.books.rules.lines import LinkPot


class PotEntry(Approvable):
    kind: Literal["opening", "seed", "taken_back"] = Field(
        description="An opening balance comes from older books. A seed is the host's cost."
    )
    amount_cents: Annotated[int, Field(gt=0, le=MAX_CENTS)]
    reason: Reason


class NewStatement(Approvable):
    month: Day = Field(description="Any day of it.")
    share_out_pot: bool = Field(
        False, description="For a link that is ending. It needs a second person."
    )


class Acceptance(Approvable):
    reason: Reason


class WriteOff(Approvable):
    left_cents: Cents = Field(0, description="What both halls agree is still to change hands.")
    way: Literal["pay", "collect"] = Field("pay", description="What this hall does with that.")
    reason: Reason


class StatedHall(Answer):
    hall: int
    name: str
    sales_cents: int
    in_hall_cents: int
    owes_cents: int
    won_cents: int
    miscall_cents: int
    returned_cents: int
    settles_cents: int = Field(description="What it pays the link; negative if it receives.")
    check: Literal["agrees", "differs", "unheard"] = Field(
        description="Against its own ledger. A member knows only its own."
    )
    differences: list[Difference]

    @property
    def owed_cents(self) -> int:
        return self.owes_cents - self.settles_cents

    @property
    def receives_cents(self) -> int:
        return -self.settles_cents


class StatedPayment(Answer):
    payer: str
    payee: str
    amount_cents: int


class LinkStatement(Answer):
    number: int
    title: str
    month: date
    drawn_on: date
    halls: list[StatedHall]
    payments: list[StatedPayment]
    pot_cents: int

    @property
    def differs(self) -> bool:
        return any(each.differences for each in self.halls)


class LinkAccount(Answer):
    """This is what stands between this hall and another. Negative amounts are owed to this hall."""

    account: str
    hall: int = Field(description="The member whose account with the link it is.")
    name: str = Field(description="The other hall, and the link.")
    stated_cents: int = Field(description="On statements, or in the ledger once the hall is out.")
    cleared_cents: int
    due_cents: int
    balance_cents: int = Field(description="In the ledger, with games on no statement yet.")
    ended: bool


class LinkBooks(Answer):
    link_id: int
    name: str
    is_host: bool
    pot: LinkPot
    accounts: list[LinkAccount]
    to_state: list[date] = Field(description="Of each game or correction on no statement yet.")
    statements: list[LinkStatement] = Field(description="The latest 24, newest first.")
