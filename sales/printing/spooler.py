"""This module prints through the Windows spooler."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pywintypes
import win32print

EVERY_JOB = 0xFFFF
# A queue can be set to keep the jobs that it has printed.
SENT = win32print.JOB_STATUS_PRINTED | win32print.JOB_STATUS_COMPLETE


@contextmanager
def _as_os_errors() -> Iterator[None]:
    try:
        yield
    except pywintypes.error as error:
        raise OSError(error.strerror) from error


@contextmanager
def _opened(name: str) -> Iterator[Any]:
    with _as_os_errors():
        queue = win32print.OpenPrinter(name)
        try:
            yield queue
        finally:
            win32print.ClosePrinter(queue)


def names() -> list[str]:
    with _as_os_errors():
        found = win32print.EnumPrinters(win32print.PRINTER_ENUM_LOCAL, None, 4)
    return [each["pPrinterName"] for each in found]


def submit(name: str, content: bytes) -> int:
    from escpos.exceptions import DeviceNotFoundError
    from escpos.printer import Win32Raw

    printer = Win32Raw(name)
    with _as_os_errors():
        try:
            printer.open("Bingo Hall slip")
        except DeviceNotFoundError as error:
            raise OSError("The queue refused the slip.") from error
        try:
            win32print.WritePrinter(printer.device, content)
        finally:
            printer.close()
    return int(printer.current_job)


def is_waiting(name: str, job: int) -> bool:
    with _opened(name) as queue:
        jobs = win32print.EnumJobs(queue, 0, EVERY_JOB, 1)
    return any(each["JobId"] == job and not each["Status"] & SENT for each in jobs)


def withdraw(name: str, job: int) -> None:
    with _opened(name) as queue:
        win32print.SetJob(queue, job, 0, None, win32print.JOB_CONTROL_DELETE)
