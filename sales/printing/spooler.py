"""This module prints through the Windows spooler.

python-escpos's `Win32Raw` is not used: it has no public way to send bytes, and its jobs fail
under Wine.
"""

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
    with _opened(name) as queue:
        job: int = win32print.StartDocPrinter(queue, 1, ("Bingo Hall slip", None, "RAW"))
        try:
            win32print.StartPagePrinter(queue)
            win32print.WritePrinter(queue, content)
            win32print.EndPagePrinter(queue)
            win32print.EndDocPrinter(queue)
        except pywintypes.error:
            withdraw(name, job)  # Half a slip must not come out later.
            raise
    return job


def is_waiting(name: str, job: int) -> bool:
    with _opened(name) as queue:
        jobs = win32print.EnumJobs(queue, 0, EVERY_JOB, 1)
    return any(each["JobId"] == job and not each["Status"] & SENT for each in jobs)


def withdraw(name: str, job: int) -> None:
    with _opened(name) as queue:
        win32print.SetJob(queue, job, 0, None, win32print.JOB_CONTROL_DELETE)
