"""These selectors count the players for whom attendance prizes are paid."""

from typing import NamedTuple

from django.db.models import Q

from core.money import WHOLE_BP
from sales.till.selectors.receipts import held_lines, players_on_floor
from sessions.models import BingoSession
from sessions.models.catalogue import ProductKind


class HeadCount(NamedTuple):
    whole: int
    partial: int
    players: int


def head_count(session: BingoSession) -> HeadCount:
    """Count a session's players.

    Each first purchase of a regular book, or of drop-in or partial-event paper, is one player.
    """
    partial = set(session.offers.filter(partial=True).values_list("code", flat=True))
    lines = held_lines().filter(
        Q(kind=ProductKind.REGULAR_BOOK) | Q(product__in=partial),
        sale__session=session,
        sale__book_sale=None,
        sale__book_seen=False,
    )
    bought = list(lines.values_list("sale_id", "product"))
    whole = {sale for sale, product in bought if product not in partial}
    part = len({sale for sale, _ in bought} - whole)
    full = len(whole) + players_on_floor(session.id)
    return HeadCount(full, part, full + part * session.rules.partial_player_bp // WHOLE_BP)


def players_paid_for(session: BingoSession) -> int:
    reading = session.attendance_readings.last()
    return reading.players if reading else head_count(session).players
