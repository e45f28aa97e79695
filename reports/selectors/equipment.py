"""These selectors say whether the hall's screens, printers, backups and jobs are in order."""

from typing import Literal
from zoneinfo import ZoneInfo

from core.words import counted, listed
from floor.console.selectors import dropped
from floor.live import process
from hall.background.selectors import job_statuses
from hall.backups.selectors.backups import backup_standing
from hall.backups.selectors.protection import protection
from hall.backups.shapes import Protection
from reports.formats.words import shown
from reports.shapes.equipment import Equipment
from sales.printing.delivery import last_tries
from sales.printing.models import Printer

LOSSES_SHOWN = 6


def _screens(zone: ZoneInfo) -> list[Equipment]:
    connected = process.screens().connected
    monitors, devices = dropped.monitors(), dropped.devices()
    names = monitors.named[:LOSSES_SHOWN]
    known = [*names, counted(len(devices.named), "player device")] if devices.named else names
    others = ["others"] if connected > len(names) + len(devices.named) else []
    missed = [(lost.name, lost.lost_at) for lost in monitors.lost]
    missed += [(lost.name.replace("device-", "Device "), lost.lost_at) for lost in devices.lost]
    unlisted = len(missed) - LOSSES_SHOWN
    return [
        Equipment(
            name="Screens",
            state="good" if known else "info",
            detail=f"{connected} connected" + (f": {listed([*known, *others])}" if known else ""),
        ),
        *(
            Equipment(name=name, state="bad", detail=f"Lost {shown(at, 'moment', zone)}")
            for name, at in missed[:LOSSES_SHOWN]
        ),
        *(
            [Equipment(name="Other screens", state="bad", detail=f"{unlisted} more lost")]
            if unlisted > 0
            else []
        ),
    ]


def _printer(printer: Printer, zone: ZoneInfo) -> Equipment:
    name = f"Printer: {printer.name}"
    if printer.address not in last_tries:
        return Equipment(name=name, state="info", detail="Not used since the server started")
    at, printed = last_tries[printer.address]
    detail = f"{'Printed' if printed else 'Did not answer'} {shown(at, 'moment', zone)}"
    return Equipment(name=name, state="good" if printed else "bad", detail=detail)


def _second_disk(copy: Protection) -> Equipment:
    if copy.lacking:
        return Equipment(name="Second disk", state="bad", detail=f"Unprotected. {copy.detail}")
    state: Literal["good", "info"] = "good" if copy.copy_current else "info"
    return Equipment(name="Second disk", state=state, detail=copy.detail)


def _backup(zone: ZoneInfo, copy: Protection) -> Equipment:
    backup = backup_standing()
    detail = backup.problem or shown(backup.last_made_at, "moment", zone) or "None has been made"
    sound = not (backup.problem or backup.overdue)
    if sound and copy.state in ("no_disk", "same_disk"):
        sound, detail = False, f"{detail}, on the hall's own disk"
    return Equipment(name="Last backup", state="good" if sound else "bad", detail=detail)


def _jobs() -> Equipment:
    faults = [
        f"{job.title} ({job.state})" for job in job_statuses() if job.state in ("late", "failed")
    ]
    return Equipment(
        name="Jobs", state="bad" if faults else "good", detail="; ".join(faults) or "On time"
    )


def equipment(zone: ZoneInfo) -> list[Equipment]:
    printers = [_printer(printer, zone) for printer in Printer.objects.all()]
    none = Equipment(name="Printers", state="info", detail="Receipts print through the browser")
    copy = protection()
    return [
        *_screens(zone),
        *(printers or [none]),
        _second_disk(copy),
        _backup(zone, copy),
        _jobs(),
    ]
