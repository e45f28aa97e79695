"""These are the terms of sharing, and a month's statement as it is sent and as it is signed."""

from collections import Counter
from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from core.shapes import Answer, Approvable, Cents, Day, Input, RateBp
from core.versions import QuotedVersion
from ledger.accounts import Heading

Game = Literal["bingo", "break_opens", "raffles"]


class SharingPlan(Input):
    month: Day = Field(description="Any day of the first month that it applies to.")
    method: Literal["percentage", "ontario_pooling"] = Field(
        description="The rates below are used only by `ontario_pooling`."
    )
    marketing_bp: Annotated[int, Field(ge=8_00, le=12_00)] = 10_00
    operator_bp: RateBp = 55_00
    non_gaming_bp: RateBp = 45_00
    hst_bp: RateBp = 13_00
    session_fee_cents: Cents = 165_00
    sales_fee_bp: RateBp = 78


class SharingChange(SharingPlan, Approvable):
    version: QuotedVersion = None


class ListedSharing(Answer):
    month: date
    method: str
    marketing_bp: int
    operator_bp: int
    non_gaming_bp: int
    hst_bp: int
    session_fee_cents: int
    sales_fee_bp: int


class SharingList(Answer):
    terms: list[ListedSharing]
    version: str


class MonthLine(Answer):
    code: str
    name: str
    amount_cents: int
    working: str


class StatementSums(Answer):
    gains_cents: dict[Heading, int] = Field(description="By heading. A cost is negative.")
    pots_change_cents: dict[Game, int] = Field(description="What the pots gained, less paid out.")
    to_links_cents: int = Field(0, description="Shares of links' prizes, less those won here.")
    out_of_pocket_cents: int

    @property
    def gains(self) -> Counter[Heading]:
        return Counter(self.gains_cents)

    @property
    def net_cents(self) -> int:
        return sum(self.gains_cents.values())


class StatementEvent(StatementSums):
    """This is what a month's books hold for one session, which may be of an earlier month."""

    session_id: int
    business_date: date
    name: str
    charity_id: int | None
    charity: str
    licence_number: str
    worked: bool = Field(description="It is of this month, and sold something.")
    shortage_cents: int
    fees_cents: int


class StatementShare(Answer):
    charity_id: int | None = Field(description="Null is the share held for no charity.")
    name: str
    licence_number: str
    sessions: int
    share_cents: int
    shortages_cents: int
    payable_cents: int


class StatementDebt(Answer):
    account: str
    name: str
    amount_cents: int = Field(description="A negative amount is owed to the hall.")


class MonthStatement(StatementSums):
    """Signed months are stored in this shape, so a new field needs a default."""

    month: date
    method: str
    terms: str
    terms_set: bool
    signed: bool
    lines: list[MonthLine]
    shares: list[StatementShare]
    events: list[StatementEvent]
    owed: list[StatementDebt]

    def line(self, code: str) -> int:
        return sum(line.amount_cents for line in self.lines if line.code == code)

    @property
    def sessions(self) -> int:
        return sum(share.sessions for share in self.shares)

    @property
    def shortages_cents(self) -> int:
        return sum(share.shortages_cents for share in self.shares)
