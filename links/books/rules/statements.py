"""These rules make up a settlement statement, and say who pays whom."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from links.books.messages import Entry, Figures, HallTotal, Statement
from links.books.rules.lines import SettlementLine


def change_in(line: SettlementLine, stated: SettlementLine | None) -> dict[str, int]:
    """Return what a line adds to each of the figures that the statements so far have for it."""
    before = stated or SettlementLine(hall=line.hall)
    return {name: getattr(line, name) - getattr(before, name) for name in Figures.model_fields}


def entry_for(game: int, day: date, line: SettlementLine, stated: SettlementLine | None) -> Entry:
    return Entry(
        hall=line.hall,
        game=game,
        business_date=day,
        correction=stated is not None,
        now_cents=line.settles_cents,
        **change_in(line, stated),
    )


def totals_of(
    entries: Sequence[Entry], names: Mapping[int, str], returned: Mapping[int, int]
) -> Iterator[HallTotal]:
    """Yield the total of each hall in `names`. `returned` has their parts of a pot shared out."""
    for hall, name in names.items():
        own = [each for each in entries if each.hall == hall]
        sums = {field: sum(getattr(each, field) for each in own) for field in Figures.model_fields}
        yield HallTotal(hall=hall, name=name, returned_cents=returned.get(hall, 0), **sums)


def payments_of(statement: Statement) -> list[tuple[str, str, int]]:
    """Return each payer, payee and amount. Every member settles with the host, which is first."""
    host, *members = statement.halls
    return [
        (each.name, host.name, cents) if cents > 0 else (host.name, each.name, -cents)
        for each in members
        if (cents := each.settles_cents)
    ]
