"""These are the API's requests and answers for the list of excluded people."""

from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from core.shapes import Answer, Approvable, Day, Id, Input, Name, Reason, Remark, Window


class NewExclusion(Input):
    name: Name
    born_on: Day | None = None
    description: Remark = Field("", description="What helps staff to recognise them.")
    ground: Literal["self", "court", "regulator", "hall"]
    until: Day | None = Field(None, description="The last day of it. Null if it has no end.")


class ExclusionEnd(Input):
    reason: Reason


class NewDecision(Approvable):
    exclusion_id: Id
    same_person: bool
    reason: Reason = Field(description="How the manager knows. It is kept, without any names.")


class ExclusionQuery(Window):
    name: Annotated[str, Field(max_length=60)] = ""


class Exclusion(Answer):
    id: int
    name: str
    born_on: date | None
    description: str
    until: date | None


class ExclusionSaved(Answer):
    id: int
