"""These are the API's requests and answers for the hall's clock."""

from datetime import datetime

from pydantic import Field, NaiveDatetime

from core.clock import Doubt
from core.shapes import Answer, Input


class ClockState(Answer):
    now: datetime = Field(description="The time by which the hall dates its records.")
    on_the_pc: datetime
    last_entry_at: datetime | None
    correction_seconds: int
    doubt: Doubt | None
    message: str = Field(description="What is wrong, or nothing.")
    erasing_waits_until: datetime | None


class RightTime(Input):
    local_time: NaiveDatetime | None = Field(
        None, description="The date and time at the hall. Leave it out if the PC's clock is right."
    )
