"""This module sends a slip to a printer.

Call it after the command that the slip reports, so that a slow printer never holds the write lock.
"""

import os
import select
import socket
import threading
import time
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from core import clock
from core.errors import Refusal, find
from core.faults import record_fault
from hall.details.selectors.hall import the_hall
from sales.printing.escpos import encode
from sales.printing.models import Printer
from sales.printing.queues import send_to_queue
from sales.printing.rules import is_device, network_address, queue_name
from sales.printing.slips import Row

PATIENCE_SECONDS = 3.0

# A printer takes one slip at a time.
_turns: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
# For each address, this holds when this process last sent a slip, and whether it was taken.
last_tries: dict[str, tuple[datetime, bool]] = {}


def get_printer(printer_id: int) -> Printer:
    return find(Printer.objects.all(), "such printer", id=printer_id)


def print_slip(*, printer_id: int, rows: Sequence[Row], open_drawer: bool = False) -> None:
    """Print once, with no retry. A fault is the refusal `printer_fault`, and changes nothing."""
    printer = get_printer(printer_id)
    stamps = [Row("stamp", "PRACTICE")] if the_hall().practice else []
    kick = open_drawer and printer.has_cash_drawer
    content = encode([*stamps, *rows], columns=printer.columns, open_drawer=kick)
    try:
        _deliver(printer.address, content)
    except OSError as error:
        record_fault("printer", f"{printer.name} did not answer", error)
        last_tries[printer.address] = (clock.now(), False)
        message = f"{printer.name} is not answering. Check its paper, power and cable."
        if queue := queue_name(printer.address):
            message += f" In the server's printer settings, {queue} must be there and not paused."
        raise Refusal("printer_fault", message) from error
    last_tries[printer.address] = (clock.now(), True)


def _deliver(address: str, content: bytes) -> None:
    turn = _turns[address]
    if not turn.acquire(timeout=PATIENCE_SECONDS):
        raise TimeoutError
    try:
        if queue := queue_name(address):
            send_to_queue(queue, content)
        elif is_device(address):
            write_to_device(address, content)
        else:
            with socket.create_connection(network_address(address), PATIENCE_SECONDS) as line:
                line.sendall(content)
    finally:
        turn.release()


def write_to_device(path: str, content: bytes) -> None:
    """Write to a printer that is plugged into this PC.

    The write does not block, because a printer that is out of paper would hold the thread for ever.
    """
    flags = (getattr(os, name, 0) for name in ("O_NONBLOCK", "O_NOCTTY", "O_BINARY"))
    device = os.open(path, os.O_WRONLY | sum(flags))
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    try:
        while content:
            try:
                content = content[os.write(device, content) :]
            except BlockingIOError:
                if time.monotonic() > give_up_at:
                    raise
                time.sleep(0.02)
        _await_room(device, give_up_at)
    finally:
        os.close(device)


def _await_room(device: int, give_up_at: float) -> None:
    """Wait for the last write to finish, because closing a USB printer would cancel it."""
    seconds = max(0.0, give_up_at - time.monotonic())
    if os.name == "posix" and not select.select([], [device], [], seconds)[1]:
        raise TimeoutError
