from collections import Counter
from datetime import date
from typing import Any

from reports.framework import (
    Cell,
    Chart,
    ReportRequest,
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

FIGURES = [*map(money, ("Paper", "Electronic", "Net sales")), percent("On devices")]


def _figures(
    wanted: ReportRequest, whole: int, part: int, account: str, **dates: date
) -> list[Cell]:
    return [
        opening(wanted, whole - part, account, medium="paper", **dates),
        opening(wanted, part, account, medium="electronic", **dates),
        opening(wanted, whole, account, **dates),
        ratio_bp(part, whole),
    ]


def _summed(moved: list[Movement], field: str) -> Counter[Any]:
    sums: Counter[Any] = Counter()
    for each in moved:
        sums[getattr(each, field)] += each.cents
    return sums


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
def electronic(wanted: ReportRequest) -> Result:
    sold = [each for each in movements(transfers_asked(wanted)) if each.kind == "sales"]
    on_devices, names = electronic_sales(wanted, sold), product_names(wanted)
    whole, part = _summed(sold, "code"), _summed(on_devices, "code")
    by_product = [
        [names.get(code, code), *_figures(wanted, cents, part[code], f"sales:{code}")]
        for code, cents in whole.most_common()
    ]
    sums = _figures(wanted, whole.total(), part.total(), "sales")
    totals = dict(zip((column.label for column in FIGURES), sums, strict=True))
    part = _summed(on_devices, "day")
    by_day = [
        [on, *_figures(wanted, cents, part[on], "sales", first=on, last=on)]
        for on, cents in sorted(_summed(sold, "day").items())
    ]
    days = Table("By day", [day("Business date"), *FIGURES], by_day, totals)
    series = {name: days.values(name) for name in ("Paper", "Electronic")}
    return Result(
        [Table("By product", [text("Product"), *FIGURES], by_product, totals), days],
        stats=[Stat(column.label, totals[column.label], column.kind) for column in FIGURES],
        charts=[Chart("Net sales by day", days.values("Business date"), series)],
        notes=[
            "Electronic is what was sold for a device, at the till or from a balance, with Turbo "
            "Challenge. Both are less voids and refunds."
        ],
    )
