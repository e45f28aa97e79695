"""These shapes are the request for a pot's control sheet, and the sheet itself."""

from datetime import date, timedelta
from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from core.money import dollars
from core.shapes import Answer, Day, Input

LONGEST_SPAN = timedelta(days=366)


class SheetPeriod(Input):
    model_config = ConfigDict(validate_by_name=True)

    first: Day | None = Field(
        None, alias="from", description="By default, 30 days before the last."
    )
    last: Annotated[Day | None, Field(alias="to", description="By default, the latest line.")] = (
        None
    )

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.first and self.last and self.first > self.last:
            raise ValueError("The first date must not be after the last.")
        if self.first and self.last and self.last - self.first > LONGEST_SPAN:
            raise ValueError("A control sheet covers at most a year.")
        return self


class PotWinner(Answer):
    prize_number: int
    share_cents: int = Field(description="Of this pot.")
    status: Literal["owed", "paid", "cancelled"]
    method: Literal["cash", "cheque", "balance"] | None = Field(description="Null until paid.")
    withheld_cents: int = Field(description="From the whole slip.")
    cheque_number: int | None
    cheque_cents: int | None = Field(description="It may include the part's own prize.")

    def in_words(self) -> str:
        how = {"paid": "paid in cash", "owed": "not yet paid", "cancelled": "cancelled"}[
            self.status
        ]
        if self.method == "balance":
            how = "credited to the player’s account"
        if self.cheque_number:
            how = f"cheque {self.cheque_number} for {dollars(self.cheque_cents or 0)}"
        if self.withheld_cents:
            how += f", after {dollars(self.withheld_cents)} was withheld from the slip"
        return f"Prize {self.prize_number}: {dollars(self.share_cents)}, {how}."


class SheetMoney(Answer):
    """`opening + entered + added + guarantee - paid - to_seed` is `closing`."""

    opening_cents: int
    entered_cents: int = Field(description="Opening figures, brought from the hall's old books.")
    added_cents: int
    guarantee_cents: int
    paid_cents: int
    to_seed_cents: int = Field(description="Negative when the seed becomes the pot.")
    closing_cents: int
    seed_cents: int = Field(description="The seed afterwards.")


class SheetLine(SheetMoney):
    business_date: date
    kind: Literal[
        "session",
        "opening",
        "adjusted",
        "unrefunded",
        "not_completed",
        "deal_step",
        "deal_won",
        "ace_share",
        "ace_won",
    ]
    session_id: int | None
    title: str
    count: int | None = Field(description="What the session played at, or what was entered.")
    capped_on: date | None
    notes: list[str]
    winners: list[PotWinner]


class DayAdvance(Answer):
    day: date
    count: int
    capped_on: date


class ControlSheet(Answer):
    pot: str
    name: str
    first: date
    last: date
    lines: list[SheetLine]
    advances: list[DayAdvance]
    totals: SheetMoney
    ledger_cents: int = Field(description="The ledger's pot account, after the last line.")
    ledger_seed_cents: int
    agrees: bool
