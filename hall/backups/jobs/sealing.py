"""These jobs seal older backups, and finish erasing personal details."""

from datetime import time

from core.database.erasing import empty_the_log
from core.jobs.registry import nightly, queued
from hall.backups.services import sealing


@queued("Seal older backups")
def seal_old_backups() -> str:
    return sealing.seal_old_backups()


@nightly("Look for unsealed backups", at=time(4, 20))
def look_for_unsealed_backups() -> str:
    return sealing.seal_old_backups()


@queued("Finish erasing details")
def finish_erasing() -> str:
    return "They are gone from the disk." if empty_the_log() else "It will be tried again."
