"""This report shows what each product sold, less its voids and refunds."""

from collections import Counter, defaultdict
from datetime import date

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
from reports.selectors.books import Movement, movements, step_of, sums_by_step, transfers_asked
from reports.selectors.links import opening
from reports.selectors.names import PRODUCT, SESSION, SESSION_TYPE, product_names

# Each step of a sale has a column, and the last one is for all of them together.
COLUMNS = {
    "sold": money("sold_cents", "Sold"),
    "voided": money("voided_cents", "Voided"),
    "refunded": money("refunded_cents", "Refunded"),
    "": money("net_sales_cents", "Net sales"),
}
MONEY = list(COLUMNS.values())


def figures_by_step(
    request: ReportRequest, cents: Counter[str], account: str, **dates: date
) -> list[Cell]:
    """Return the cells under MONEY. Voids and refunds are negative, so that a row adds across."""
    return [
        opening(request, cents[step] if step else cents.total(), account, event=step, **dates)
        for step in COLUMNS
    ]


def _by_product(request: ReportRequest, sold: list[Movement], account: str) -> Table:
    by_product = sums_by_step(sold, "sales")
    whole: Counter[str] = Counter()
    for each in sold:
        whole[step_of(each)] += each.cents
    names = product_names(request)
    rows = [
        [
            names.get(code, code),
            *figures_by_step(request, cents, f"sales:{code}"),
            ratio_bp(cents.total(), whole.total()),
        ]
        for code, cents in sorted(by_product.items(), key=lambda p: (-p[1].total(), p[0]))
    ]
    totals = by_key(MONEY, figures_by_step(request, whole, account))
    return Table(
        "by-product",
        "By product",
        [text("product", "Product"), *MONEY, percent("share_bp", "Share")],
        rows,
        totals,
    )


@report(
    "sales",
    "Sales",
    "What each product sold, at the till and on the floor, less voids and refunds.",
    place=2,
    icon="receipt",
    filters=[SESSION_TYPE, PRODUCT, SESSION],
)
def sales(request: ReportRequest) -> Result:
    account = f"sales:{request['product']}".rstrip(":")
    sold = [
        each
        for each in movements(transfers_asked(request))
        if each.kind == "sales" and request["product"] in ("", each.code)
    ]
    by_day: defaultdict[date, Counter[str]] = defaultdict(Counter)
    for each in sold:
        by_day[each.day][step_of(each)] += each.cents
    products = _by_product(request, sold, account)
    rows = [
        [on, *figures_by_step(request, by_day[on], account, first=on, last=on)]
        for on in sorted(by_day)
    ]
    chart = {"Net sales": products.values("net_sales_cents")}
    return Result(
        [
            products,
            Table(
                "by-day",
                "By day",
                [day("business_date", "Business date"), *MONEY],
                rows,
                products.totals,
            ),
        ],
        stats=stats_of(MONEY, products.totals),
        charts=[Chart("Net sales by product", products.values("product"), chart, "ranked")],
        notes=["A void or refund made after its session closed falls on the day that it was made."],
    )
