"""This module lays out the slips for a drawer's count and for a bank deposit."""

from collections.abc import Iterator, Mapping

from core.money import dollars
from hall.details.models import Hall
from sales.cash.models.drawers import CashCount, CashMove, Drawer
from sales.cash.rules.cash import itemised
from sales.cash.selectors.drawers import drawer_states, drawers
from sales.printing.slips import RULE, Row, letterhead, local_time


def count_rows(hall: Hall, drawer: Drawer) -> list[Row]:
    """Lay out a drawer's count slip. Before the count, it does not show what is expected."""
    heading = [
        *letterhead(hall),
        RULE,
        Row("title", "Cash count"),
        Row("centre", drawer.staff.name),
        Row("centre", str(drawer.session)),
    ]
    counts = list(drawer.counts.select_related("actor", "witness"))
    if not counts:
        return [*heading, Row("stamp", "Not counted")]
    [state] = drawer_states(drawers().filter(id=drawer.id), None)
    us_notes = [
        Row("line", "U.S. notes", f"US{dollars(state.us_counted_cents)}"),
        Row("line", _variance(state.us_over_cents), f"US{dollars(abs(state.us_over_cents))}"),
    ]
    return [
        *heading,
        *(row for count in counts for row in _count(hall, count, again=count != counts[0])),
        RULE,
        Row("line", "Expected", dollars(state.expected_cents or 0)),
        Row("total", _variance(state.over_cents or 0), dollars(abs(state.over_cents or 0))),
        *(us_notes if state.us_counted_cents or state.us_over_cents else []),
        Row("signature", "Handed in by"),
        Row("signature", "Received by"),
    ]


def deposit_rows(hall: Hall, deposit: CashMove) -> list[Row]:
    return [
        *letterhead(hall),
        RULE,
        Row("title", "Bank deposit"),
        Row("centre", local_time(hall, deposit.at)),
        *([Row("centre", f"Bag or slip: {deposit.reference}")] if deposit.reference else []),
        RULE,
        *_pieces(deposit.pieces),
        RULE,
        Row("total", "Total", dollars(deposit.amount_cents)),
        Row("signature", f"Prepared by {deposit.actor or ''}"),
        Row("signature", "Checked by"),
    ]


def _count(hall: Hall, count: CashCount, *, again: bool) -> Iterator[Row]:
    kind = "Recount" if again else "Blind count" if count.blind else "Count"
    yield RULE
    yield Row("line", f"{kind} by", str(count.actor))
    if count.witness:
        yield Row("line", "Watched by", count.witness.name)
    yield Row("note", local_time(hall, count.at))
    yield from _pieces(count.pieces)
    yield Row("total", "Counted", dollars(count.counted_cents))
    if count.remark:
        yield Row("note", count.remark)


def _pieces(pieces: Mapping[str, int]) -> list[Row]:
    return [
        Row("line", f"{count} × {name}", dollars(cents))
        for name, count, cents in itemised(pieces)
        if count
    ]


def _variance(over_cents: int) -> str:
    return "Over" if over_cents > 0 else "Short" if over_cents else "Difference"
