"""These are the API's requests and answers for agreeing the books with the bank."""

from datetime import date
from typing import Annotated

from pydantic import Field

from core.shapes import MAX_CENTS, Answer, Approvable, Day, Id, Input, Name, Remark

Ids = Annotated[list[Id], Field(max_length=500)]


class NewBankLine(Input):
    day: Day
    description: Annotated[str, Field(max_length=200)]
    cheque_number: Annotated[int, Field(ge=1, le=10**15)] | None
    amount_cents: Annotated[int, Field(ge=-MAX_CENTS, le=MAX_CENTS)]


class BankQuery(Input):
    month: Day | None = Field(
        None, description="Any day of the month whose matches are listed; the latest if left out."
    )


class BankLineIds(Input):
    line_ids: Ids = []


class NewBankMatch(BankLineIds):
    entry_ids: Ids = []
    reason: Remark = Field("", description="Needed to set aside lines alone, or entries alone.")


class BankLineVoucher(Approvable):
    category: Name = Field(description="Of expense if the money left the bank, or else of income.")
    payee: Name


class ListedBankLine(Answer):
    id: int
    day: date
    description: str
    cheque_number: int | None
    amount_cents: int = Field(description="It is negative if the money left the bank.")


class BankEntry(Answer):
    """An entry is a deposit, withdrawal, cheque or voucher that the books put through the bank."""

    id: int
    day: date
    description: str
    cheque_number: int | None
    amount_cents: int = Field(description="It is negative if the money left the bank.")
    by_voucher: bool = Field(description="A voucher may be entered after its money has moved.")


class ListedBankMatch(Answer):
    id: int
    lines: list[ListedBankLine]
    entries: list[BankEntry]
    amount_cents: int
    by_hand: bool
    reason: str


class Reconciliation(Answer):
    month: date
    last_line_on: date | None = Field(description="The day that the statements reach.")
    lines_left: list[ListedBankLine] = Field(description="At the bank, and not in the books.")
    entries_left: list[BankEntry] = Field(description="In the books, and not at the bank.")
    earlier_entries: list[BankEntry] = Field(
        description="Unmatched entries from the six months before the first statement's month."
    )
    matches: list[ListedBankMatch]


class BankChange(Answer):
    count: int
