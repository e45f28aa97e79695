"""These are the API's requests and answers for the drawers and the safe."""

from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from core.money import NICKEL
from core.shapes import MAX_CENTS, Answer, Approvable, Day, Id, Input, Remark
from sales.cash.rules.cash import DENOMINATIONS, worth
from sales.till.shapes.sales import UsNotes


def _canadian(pieces: dict[str, int]) -> dict[str, int]:
    if pieces.keys() - DENOMINATIONS.keys():
        raise ValueError(f"Name each note or coin by its cents: {', '.join(DENOMINATIONS)}.")
    if worth(pieces) > MAX_CENTS:
        raise ValueError("That is over a million dollars. Check the count.")
    return {cents: count for cents, count in pieces.items() if count}


def _in_coin(cents: int) -> int:
    if cents % NICKEL:
        raise ValueError("Cash comes in steps of 5¢.")
    return cents


Pieces = Annotated[
    dict[str, Annotated[int, Field(ge=0, le=99_999)]],
    Field(max_length=20, description="How many of each note and coin, by its value in cents."),
    AfterValidator(_canadian),
]
Cash = Annotated[int, Field(ge=NICKEL, le=MAX_CENTS), AfterValidator(_in_coin)]
Reference = Annotated[str, Field(max_length=60)]


class NewCashMove(Approvable):
    kind: Literal["float", "drop", "transfer"] = Field(
        description="Safe to drawer; drawer to safe; or drawer to another person's drawer."
    )
    amount_cents: Cash
    staff_id: Id | None = Field(None, description="Whose drawer. Your own if left out.")
    to_staff_id: Id | None = Field(None, description="Who receives a transfer.")
    before_count: bool = Field(
        False, description="It happened before a count that has been made, whose variance it moves."
    )


class NewCount(Input):
    pieces: Pieces = {}
    remark: Remark = ""


class NewDrawerCount(NewCount, Approvable):
    us_cents: UsNotes = Field(0, description="The U.S. notes in it.")


class NewDeposit(Input):
    pieces: Pieces = {}
    reference: Reference = Field("", description="The number of the bag or the bank's slip.")


class NewWithdrawal(Input):
    amount_cents: Cash
    reference: Reference = ""


class Period(Input):
    first: Day | None = Field(
        None, alias="from", description="A business date. 30 days ago if left out."
    )
    last: Annotated[Day | None, Field(alias="to")] = None


class CashMoved(Answer):
    id: int
    kind: str
    amount_cents: int
    reference: str
    at: datetime


class Counted(Answer):
    id: int
    at: datetime
    pieces: dict[str, int]
    counted_cents: int
    expected_cents: int
    over_cents: int = Field(description="Below zero, it is short.")
    blind: bool = Field(description="The counter had no way to see what was expected.")
    remark: str


class DrawerState(Answer):
    id: int
    session_id: int
    session_name: str
    business_date: date
    staff_id: int
    staff_name: str
    counted: bool
    float_cents: int
    dropped_cents: int
    received_cents: int = Field(description="From other drawers.")
    handed_cents: int = Field(description="To other drawers.")
    expected_cents: int | None = Field(description="Null to whoever has yet to count it.")
    counted_cents: int | None
    over_cents: int | None = Field(description="Below zero, it is short.")
    counts: list[Counted]
    us_counted_cents: int = Field(0, description="U.S. notes handed in, in U.S. cents.")
    us_over_cents: int = 0


class Safe(Answer):
    balance_cents: int
    last_count: Counted | None


class OverShort(Answer):
    staff_id: int
    staff_name: str
    over_cents: int = Field(description="Below zero, it is short.")
