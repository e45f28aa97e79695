from collections import Counter
from collections.abc import Callable
from typing import Any

from reports.framework import (
    Ask,
    Cell,
    Chart,
    Column,
    Result,
    Stat,
    Table,
    day,
    money,
    percent,
    ratio_bp,
    report,
    text,
)
from reports.selectors.books import Movement, movements, transfers_asked
from reports.selectors.devices import electronic_sales
from reports.selectors.links import opening
from reports.selectors.names import SESSION, SESSION_TYPE, product_names


def _split(
    title: str,
    first: Column,
    key: Callable[[Movement], Any],
    sold: list[Movement],
    on_devices: list[Movement],
) -> Table:
    whole: Counter[Any] = Counter()
    part: Counter[Any] = Counter()
    for sums, these in ((whole, sold), (part, on_devices)):
        for each in these:
            sums[key(each)] += each.cents
    rows: list[list[Cell]] = [
        [name, cents - part[name], part[name], cents, ratio_bp(part[name], cents)]
        for name, cents in sorted(whole.items())
    ]
    columns = [first, *map(money, ("Paper", "Electronic", "Net sales")), percent("On devices")]
    return Table(title, columns, rows, {"On devices": ratio_bp(part.total(), whole.total())})


@report(
    "electronic",
    "Electronic and paper sales",
    "How much was sold for devices, and how much on paper, by product and by day.",
    group="Players",
    place=11,
    icon="device",
    filters=[SESSION_TYPE, SESSION],
    heavy=True,
)
def electronic(ask: Ask) -> Result:
    transfers, names = transfers_asked(ask), product_names()
    sold = [each for each in movements(transfers) if each.kind == "sales"]
    both = sold, electronic_sales(transfers, sold)
    products = _split("By product", text("Product"), lambda m: names.get(m.code, m.code), *both)
    days = _split("By day", day("Business date"), lambda moved: moved.day, *both)
    series = {name: days.values(name) for name in ("Paper", "Electronic")}
    return Result(
        [products, days],
        stats=[
            *(Stat(name, days.total(name)) for name in series),
            Stat("Net sales", opening(ask, days.total("Net sales"), "sales")),
            Stat("On devices", days.total("On devices"), "percent"),
        ],
        charts=[Chart("Net sales by day", days.values("Business date"), series)],
        notes=[
            "Electronic is what was sold for a device, at the till or from a balance, with Turbo "
            "Challenge. Both are less voids and refunds."
        ],
    )
