"""These are the API's requests and answers for players' accounts."""

from datetime import date, datetime
from typing import Annotated

from pydantic import Field

from core.shapes import Answer, Approvable, Cents, Day, Id, Input, Name, Remark
from core.versions import QuotedVersion
from sales.till.shapes.sales import CardReference, NewSale

AccountPin = Annotated[str, Field(pattern=r"^[0-9]{4,8}$", description="Four to eight digits.")]
GivenPin = Annotated[str, Field(min_length=1, max_length=20, description="The player's PIN.")]
SomeCents = Annotated[Cents, Field(ge=1)]


class TopUp(Input):
    cash_cents: Cents = 0
    card_cents: Cents = 0
    card_reference: CardReference = ""
    session_id: Id | None = Field(None, description="Whose drawer takes it. Else the one in use.")


class NewAccount(TopUp, Approvable):
    name: Name
    born_on: Day
    pin: AccountPin
    limit_cents: Cents | None = Field(None, description="The most that they will spend in a day.")
    decision: Remark = Field(
        "", description="After a near match: how a manager knows that this is somebody else."
    )


class WithPin(Input):
    pin: GivenPin


class NewCashOut(WithPin, Approvable):
    amount_cents: SomeCents | None = Field(None, description="The whole balance if left out.")
    session_id: Id | None = None
    exception: Remark = Field("", description="The manager's reason for paying after the last day.")


class InstantPlay(WithPin):
    amount_cents: SomeCents
    game: Name = Field(description="Such as TapTix.")
    reference: CardReference = Field("", description="The supplier's own number for the play.")


class AccountSale(NewSale):
    session_id: Id
    from_balance: bool = Field(False, description="The balance pays for all of it. Needs the PIN.")
    pin: GivenPin | None = Field(
        None, description="With it, an account that has no device gets a pairing code too."
    )


class NewLimit(Input):
    limit_cents: Cents | None = Field(description="For a day. Null takes the limit off.")
    version: QuotedVersion = None


class NewLimitAtTill(NewLimit, WithPin):
    pass


class SelfExclusion(WithPin):
    days: Annotated[int, Field(ge=1, le=1_830)]


class NewAccountPin(Approvable):
    new_pin: AccountPin


class AccountState(Answer):
    id: int
    code: str
    balance_cents: int
    spent_today_cents: int
    limit_cents: int | None = Field(description="For a day. Null is no limit.")
    next_limit_cents: int | None
    next_limit_at: datetime | None = Field(description="When a rise that was asked for begins.")
    limit_version: str = Field(description="The `version` to send with a new limit.")
    barred: str = Field(description="Why it cannot play; blank if it can.")
    cash_out_by: date | None
    device_id: int | None = Field(description="The device that it is paired with.")


class AccountMoved(Answer):
    id: int
    amount_cents: int
    cash_cents: int = Field(description="What changes hands, after rounding.")
    card_cents: int
    balance_cents: int


class StatementLine(Answer):
    at: datetime
    what: str
    amount_cents: int = Field(description="Below zero if it left the balance.")
    balance_cents: int


class PairingCode(Answer):
    code: str
    ends_at: datetime
