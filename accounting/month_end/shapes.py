"""These are the API's requests and answers for the end of a month."""

from datetime import date, datetime
from typing import Literal

from pydantic import Field

from accounting.expenses.shapes import Debt
from accounting.statements.shapes import MonthStatement
from core.shapes import Answer, Approvable, Day, Input, Remark
from core.versions import QuotedVersion


class MonthQuery(Input):
    month: Day | None = Field(
        None, description="Any day of it. If left out: last month if it had sessions, or this one."
    )


class MonthSigning(Approvable):
    month: Day = Field(description="Any day of it.")
    remark: Remark = Field("", description="Needed if a step that wants one is not done.")
    version: QuotedVersion = None


class MonthStep(Answer):
    code: str
    title: str
    done: bool
    detail: str
    if_not_done: Literal["stops", "needs_remark", "can_wait"] = Field(
        description="What it means for the signing."
    )
    url: str
    link: str = Field(description="The words on the link to `url`, where the step is done.")


class MonthSignatures(Answer):
    at: datetime
    manager: str
    chairperson: str
    remark: str


class MonthEnd(Answer):
    month: date
    steps: list[MonthStep] = Field(description="As they stand, or as they stood at the signing.")
    statement: MonthStatement
    debts: list[Debt]
    signatures: MonthSignatures | None
    version: str = Field(description="Of the statement.")
