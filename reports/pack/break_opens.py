"""This module makes the pack's tables of break-opens, if the session had any."""

from collections.abc import Mapping

from reports.framework import Table
from reports.selectors.break_opens import by_deal, by_turn
from sessions.models import BingoSession
from tickets.breakopens.models import DealEntry


def tables(session: BingoSession, last_entry: int, people: Mapping[int, str]) -> list[Table]:
    signed_for = DealEntry.objects.filter(session=session, entry_number__lte=last_entry)
    entries = list(signed_for.select_related("deal", "count__drawer__session"))
    return [table for table in (by_deal(entries), by_turn(entries, people)) if table.rows]
