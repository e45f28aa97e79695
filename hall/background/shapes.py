"""This is the API's answer about a background job."""

from datetime import datetime, time
from typing import Literal

from core.shapes import Answer

JobState = Literal["idle", "waiting", "running", "late", "failed"]


class JobStatus(Answer):
    name: str
    title: str
    nightly_at: time | None
    state: JobState
    last_finished_at: datetime | None
    last_outcome: str
    waiting: int
    failure: str
    next_run_at: datetime | None
