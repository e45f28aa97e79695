"""These jobs back up the hall each night, at a close, and when a manager asks."""

from datetime import time

from core.jobs.registry import nightly, queued
from hall.backups.services.backups import back_up_as_planned


@queued("Back up the hall")
def back_up(*, reason: str, entry: int | None = None) -> str:
    return back_up_as_planned(reason, entry)


@nightly("Make the nightly backup", at=time(4, 30))
def back_up_nightly() -> str:
    return back_up_as_planned("nightly")
