"""This selector lists the print queues that a receipt printer could use."""

from sales.printing.queues import queue_names
from sales.printing.rules import LONGEST_ADDRESS, QUEUE
from sales.printing.shapes import PrintQueue


def print_queues() -> list[PrintQueue]:
    return [
        PrintQueue(name=name, address=address if len(address) <= LONGEST_ADDRESS else None)
        for name in queue_names()
        for address in [QUEUE + name]
    ]
