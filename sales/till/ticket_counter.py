"""This is all that the till knows of raffles and break-opens, which live in an app above it.

The class is named in the `TICKET_COUNTER` setting. A sale with no raffle tickets never calls it.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Protocol

from django.conf import settings
from django.utils.module_loading import import_string

from sales.printing.slips import Row
from sales.till.models.sales import Sale, SaleLine
from sales.till.shapes.raffles import RaffleLine, TillRaffle
from sessions.models import BingoSession


class TicketCounter(Protocol):
    def shelf(self, session: BingoSession) -> list[TillRaffle]:
        """List the bundles of the session's raffles."""

    def price(self, session: BingoSession, bundles: Mapping[str, int]) -> Counter[str]:
        """Return what these bundles cost, by ledger account, or refuse them."""

    def issue(self, sale: Sale, bundles: Mapping[str, int]) -> None:
        """Number their tickets. The sale books the money."""

    def lines(self, sale: Sale) -> list[RaffleLine]:
        """List the tickets that were issued with a sale."""

    def stubs(self, sale: Sale, *, copy: bool) -> list[Row]:
        """Lay out their stubs for the drum."""

    def why_not_void(self, sale: Sale) -> str:
        """Say what stops them from being voided with their receipt, if anything does."""

    def void(self, sale: Sale) -> None:
        """Void them with their receipt. The sale takes the money back."""

    def sellers(self, session_id: int) -> set[int]:
        """Return the ids of those who have taken a deal or sold raffle tickets."""


@cache
def ticket_counter() -> TicketCounter:
    counter: TicketCounter = import_string(settings.TICKET_COUNTER)()
    return counter


def raffle_lines(sale: Sale, lines: Sequence[SaleLine]) -> list[RaffleLine]:
    """Return a receipt's raffle tickets. They are looked for only if its lines leave money over."""
    has_tickets = sale.total_cents > sum(line.paid_cents for line in lines)
    return ticket_counter().lines(sale) if has_tickets else []
