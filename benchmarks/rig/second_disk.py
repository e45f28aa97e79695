"""This module turns on a hall's running copy, as its manager does."""

from pathlib import Path
from time import monotonic, sleep

from benchmarks.rig.bench import Fault, Hall
from benchmarks.rig.staff import Station

READY_WITHIN_SECONDS = 600


def keep_a_copy(hall: Hall, port: int) -> Path:
    """Choose a folder outside the data folder, and return it once the copy there is current."""
    folder = hall.folder.with_name(f"{hall.folder.name}-second-disk")
    folder.mkdir(exist_ok=True)
    office = Station(hall, "office", port)
    office.ask(
        "PUT", "backups/settings/", {"folder": str(folder), "keep_days": 14, "keep_months": 12}
    )
    wait_for_copy(hall, port)
    return folder


def wait_for_copy(hall: Hall, port: int) -> None:
    office, deadline = Station(hall, "office", port), monotonic() + READY_WITHIN_SECONDS
    while not (copy := office.get("backups/")["protection"])["copy_current"]:
        if monotonic() > deadline:
            raise Fault(f"The running copy did not start. {copy['detail']}")
        sleep(0.2)
    office.rest()
