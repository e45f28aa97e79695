"""These selectors follow each card back through its trade-ins, to find all that was paid for it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from sales.till.models.sales import SaleLine, SoldAs, TradeIn

# These are the lines that paid for one card: its first purchase, and then each trade-in.
Purchases = tuple[SaleLine, ...]


def cards_held(lines: Sequence[SaleLine]) -> dict[int, list[Purchases]]:
    """List the cards that are still held on each of one session's lines, by the line's id.

    A trade-in takes a line's first cards and a refund takes its last, so it does not matter which
    of the two came first.
    """
    handed_back: defaultdict[tuple[int, str], list[Purchases]] = defaultdict(list)

    def cards_of(line: SaleLine) -> list[Purchases]:
        is_trade_in = line.sold_as == SoldAs.TRADE_IN
        old = iter(handed_back[line.sale_id, line.product] if is_trade_in else ())
        return [(*next(old, ()), line) for _ in range(line.quantity)]

    if any(line.sold_as == SoldAs.TRADE_IN for line in lines):
        records = TradeIn.objects.filter(
            sale__session=lines[0].sale.session_id, sale__voided_at=None
        )
        taken: Counter[int] = Counter()
        for record in records.select_related("line__sale"):
            left = cards_of(record.line)[taken[record.line_id] :]
            handed_back[record.sale_id, record.line.product] += left[: record.quantity]
            taken[record.line_id] += record.quantity
    return {line.id: cards_of(line)[line.traded :][: line.held] for line in lines}
