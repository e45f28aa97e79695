"""These shapes are the requests and answers about prizes, holds and cheques."""

from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from core.shapes import Answer, Approvable, Cents, Id, Input, Name, Reason, Window

HoldKind = Literal["fro", "signature", "manager", "review", "ruling", "link"]
ChequeNumber = Annotated[int, Field(ge=1, le=999_999_999)]
FullName = Annotated[str, Field(min_length=1, max_length=120)]


class PrizeQuery(Window):
    status: Literal["owed", "paid", "cancelled"] | None = None
    session_id: Id | None = None


class NewPayment(Input):
    method: Literal["cash", "cheque", "balance"] = Field(
        "cash", description="`balance` credits the account of a player who won on a device."
    )
    cheque_number: ChequeNumber | None = None
    merchandise: bool = Field(False, description="Hand over the goods, not their cash value.")
    amount_cents: Cents | None = Field(
        None, description="The prize as the screen showed it. If it has changed, nothing is paid."
    )


class PaidByHand(Approvable):
    staff_id: Id | None = Field(None, description="Who handed it over. By default, you.")
    paid_cents: Annotated[Cents, Field(ge=1)] | None = Field(
        None, description="What the winner was given. By default, what was due."
    )
    cheque_number: ChequeNumber | None = Field(None, description="Left out if it was cash.")
    amount_cents: Cents | None = Field(None, description="The prize as the screen showed it.")


class FroCheck(Input):
    name: FullName
    id_kind: Name = Field(description="The kind of government ID seen. Never its number.")
    reference: Name
    result: Literal["clear", "withhold"]
    withheld_cents: Cents | None = None


class Signature(Input):
    name: FullName
    address: Annotated[str, Field(min_length=1, max_length=300)]
    phone: Annotated[str, Field(min_length=1, max_length=40)]
    card_inspected: bool = False


class Question(Input):
    reason: Reason


class Review(Approvable):
    reason: Reason
    photo_id_seen: bool = False


class TicketRuling(Review):
    allow: bool


class NewRemittance(Input):
    cheque_number: ChequeNumber | None = None
    transfer_reference: Annotated[str, Field(max_length=60)] = ""

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if bool(self.cheque_number) == bool(self.transfer_reference):
            raise ValueError("Give either the cheque's number or the bank transfer's reference.")
        return self


class SpoiledCheque(Input):
    number: ChequeNumber
    reason: Reason
    replacement_number: ChequeNumber | None = Field(
        None, description="Needed if the spoiled cheque had been issued."
    )


class PrizeShare(Answer):
    name: str
    pot: str | None
    amount_cents: int


class PaymentState(Answer):
    at: datetime
    by: str
    method: Literal["cash", "cheque", "balance"]
    cheque_number: int | None
    paid_cents: int
    withheld_cents: int
    merchandise: str
    rounding_cents: int


class PrizeState(Answer):
    number: int
    status: Literal["owed", "paid", "cancelled"]
    amount_cents: int
    holds: list[HoldKind] = Field(description="Those not yet released.")
    doubt: str = Field("", description="Why it waits for a new ruling, if it does.")
    payable_at_seat: bool = Field(description="It is owed, and nothing has ever held it.")
    at: datetime
    session_id: int
    session: str
    game: str
    colour: str
    pattern: str
    player: int | None = Field(description="The id of their first claim; null in a side game.")
    faces: list[int]
    shares: list[PrizeShare]
    merchandise: str = Field(description="Goods that this winner may take in place of cash.")
    merchandise_cents: int
    withheld_cents: int | None = Field(description="Null for callers and runners.")
    payment: PaymentState | None = Field(description="Null for callers and runners.")


class PrintedSlip(Answer):
    number: int
    is_copy: bool
    url: str = Field(description="The page to print.")


class Winner(Answer):
    name: str
    address: str
    phone: str
    id_kind: str
    fro_reference: str


class ChequeState(Answer):
    number: int
    at: datetime
    by: str
    amount_cents: int
    purpose: Literal["prize", "remittance", "blank"]
    prize_number: int | None
    spoiled_at: datetime | None
    spoil_reason: str


class Withholding(Answer):
    prize_number: int
    at: datetime
    amount_cents: int
    remitted_at: datetime | None
    cheque_number: int | None
    transfer_reference: str
