"""This report splits sales between paper and players' devices."""

from collections import Counter
from datetime import date
from typing import Any

from reports.framework import (
    Cell,
    Chart,
    ReportRequest,
    Result,
    Table,
    by_key,
    day,
    money,
    percent,
    ratio_bp,
    report,
    stats_of,
    text,
)
from reports.selectors.books import Movement, movements, transfers_asked
from reports.selectors.devices import electronic_sales
from reports.selectors.links import opening
from reports.selectors.names import SESSION, SESSION_TYPE, product_names

FIGURES = [
    money("paper_cents", "Paper"),
    money("electronic_cents", "Electronic"),
    money("net_sales_cents", "Net sales"),
    percent("on_devices_bp", "On devices"),
]


def _figures(
    request: ReportRequest, whole: int, part: int, account: str, **dates: date
) -> list[Cell]:
    return [
        opening(request, whole - part, account, medium="paper", **dates),
        opening(request, part, account, medium="electronic", **dates),
        opening(request, whole, account, **dates),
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
def electronic(request: ReportRequest) -> Result:
    sold = [each for each in movements(transfers_asked(request)) if each.kind == "sales"]
    on_devices, names = electronic_sales(request, sold), product_names(request)
    whole, part = _summed(sold, "code"), _summed(on_devices, "code")
    by_product = [
        [names.get(code, code), *_figures(request, cents, part[code], f"sales:{code}")]
        for code, cents in whole.most_common()
    ]
    sums = _figures(request, whole.total(), part.total(), "sales")
    totals = by_key(FIGURES, sums)
    part = _summed(on_devices, "day")
    by_day = [
        [on, *_figures(request, cents, part[on], "sales", first=on, last=on)]
        for on, cents in sorted(_summed(sold, "day").items())
    ]
    days = Table(
        "by-day", "By day", [day("business_date", "Business date"), *FIGURES], by_day, totals
    )
    series = {"Paper": days.values("paper_cents"), "Electronic": days.values("electronic_cents")}
    return Result(
        [
            Table(
                "by-product",
                "By product",
                [text("product", "Product"), *FIGURES],
                by_product,
                totals,
            ),
            days,
        ],
        stats=stats_of(FIGURES, totals),
        charts=[Chart("Net sales by day", days.values("business_date"), series)],
        notes=[
            "Electronic is what was sold for a device, at the till or from a balance, with Turbo "
            "Challenge. Both are less voids and refunds."
        ],
    )
