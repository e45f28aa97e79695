"""This module compares the hall's own figures with the tally."""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import cast

from core.inspection import find_faults
from core.money import dollars
from demo.simulation.money.reports import money_reports_beside
from demo.simulation.pots import TalliedPot
from demo.simulation.reports import reports_beside
from demo.simulation.tally import Tally
from ledger.selectors import balances, net_sales, of_kind
from progressives.models import Pot
from sales.till.models.attendance import AttendanceReading


def disagreements(tally: Tally) -> Iterator[str]:
    """Yield a sentence for each figure on which the hall and the tally disagree."""
    yield from tally.faults
    risen = balances()
    risen.subtract(tally.opening_books)
    yield from differences("The ledger", risen, tally.books)
    for session in tally.sessions:
        prizes = of_kind(balances(session_id=session.id), "prizes")
        yield from differences(f"{session.name}: sales", net_sales(session.id), session.sales)
        yield from differences(f"{session.name}: prizes", prizes, session.prizes)
        readings = AttendanceReading.objects.filter(session=session.id)
        read = dict(readings.values("whole", "partial", "players").last() or {})
        what = f"{session.name}: the attendance reading"
        yield from differences(what, cast(dict[str, int], read), session.door.reading, False)
    for pot in Pot.objects.all():
        tallied = tally.pots.get(pot.code) or TalliedPot.new(pot.code, pot.plan.base_count)
        for figure in fields(TalliedPot):
            theirs, ours = getattr(pot, figure.name), getattr(tallied, figure.name)
            if theirs != ours:
                yield f"{pot.name}: {figure.name} is {theirs}, and the tally has {ours}."
    for pair in (*reports_beside(tally), *money_reports_beside(tally)):
        yield from differences(*pair)
    yield from (f"The audit: {fault}" for fault in find_faults())


def differences(
    what: str, halls: Mapping[str, int], tallied: Mapping[str, int], in_cents: bool = True
) -> Iterator[str]:
    """Yield a sentence for each named figure that differs. A name left out counts as zero."""
    shown = dollars if in_cents else str
    for name in sorted({*halls, *tallied}):
        theirs, ours = halls.get(name, 0), tallied.get(name, 0)
        if theirs != ours:
            yield f"{what}: {name} is {shown(theirs)}, and the tally has {shown(ours)}."
