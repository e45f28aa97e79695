"""These are the API's requests and answers for vouchers and debts."""

from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import Field

from accounting.expenses.categories import EXPENSES, INCOMES
from core.shapes import MAX_CENTS, Answer, Approvable, Day, Id, Input, Name, Reason, Remark


class NewVoucher(Approvable):
    amount_cents: Annotated[int, Field(gt=0, le=MAX_CENTS)]
    source: Literal["drawer", "safe", "bank"] = Field(description="Where the money left or came.")
    drawer_id: Id | None = None
    before_count: bool = Field(
        False, description="The cash moved before that drawer, or the safe, was last counted."
    )
    reference: Name = Field(description="The number of a cheque, an invoice or a receipt.")
    remark: Remark = ""


class NewOfCategory(NewVoucher):
    payee: Name = Field(description="Who was paid, or who paid.")
    session_id: Id | None = Field(None, description="For a drawer, it is the drawer's session.")


class NewExpense(NewOfCategory):
    category: Name = Field(description=f"One of: {', '.join(EXPENSES)}.")


class NewIncome(NewOfCategory):
    category: Name = Field(description=f"One of: {', '.join(INCOMES)}.")


class NewSettlement(NewVoucher):
    account: Annotated[str, Field(min_length=1, max_length=80, description="The debt's `account`.")]
    month: Day | None = Field(None, description="The debt's `month`, if it has one.")
    payee: Name | None = Field(None, description="The debt's name, if left out.")


class VoucherReversal(Approvable):
    reason: Reason


class VoucherQuery(Input):
    month: Day | None = Field(None, description="Any day of the month; this month if left out.")
    session_id: Id | None = Field(None, description="One session's, whatever their month.")


class ListedVoucher(Answer):
    id: int
    kind: str
    account: str
    what: str = Field(description="Its category, or the debt that it settles, in words.")
    amount_cents: int
    out_cents: int = Field(description="What left the hall. It is negative if money came in.")
    source: str
    source_name: str
    drawer_id: int | None
    session_id: int | None
    session_name: str
    charity: str = Field(description="The charity that works its session.")
    month: date | None
    payee: str
    reference: str
    remark: str
    business_date: date
    at: datetime
    by: str
    witness: str
    reverses: int | None
    reversed_by: int | None


class Debt(Answer):
    """A debt is owed by the hall, or to it if `due_cents` is negative."""

    account: str
    month: date | None = Field(description="The month whose statement it comes from.")
    name: str
    amount_cents: int
    paid_cents: int
    due_cents: int
