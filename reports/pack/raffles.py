"""This module makes the pack's tables of raffles, if the session had any."""

from collections.abc import Mapping
from datetime import datetime

from ledger.models import Transfer
from reports.framework import Table
from reports.selectors.raffles import by_raffle, by_seller, draws
from sessions.models import BingoSession


def tables(
    session: BingoSession, last_entry: int, until: datetime, people: Mapping[int, str]
) -> list[Table]:
    signed_for = Transfer.objects.filter(session_id=session.id, entry_number__lte=last_entry)
    alone = BingoSession.objects.filter(id=session.id)
    made = (by_raffle(signed_for), draws(alone, until), by_seller(alone, people, until))
    return [table for table in made if table.rows]
