from collections import Counter, defaultdict
from datetime import date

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
from reports.selectors.books import Movement, movements, step_of, transfers_asked
from reports.selectors.links import opening
from reports.selectors.names import PRODUCT, SESSION, SESSION_TYPE, product_names

COLUMNS = {"sold": "Sold", "voided": "Voided", "refunded": "Refunded", "": "Net sales"}
MONEY = [money(label) for label in COLUMNS.values()]


def _figures(wanted: ReportRequest, cents: Counter[str], account: str, **dates: date) -> list[Cell]:
    """Voids and refunds are negative, so that each row adds across."""
    return [
        opening(wanted, cents[step] if step else cents.total(), account, event=step, **dates)
        for step in COLUMNS
    ]


def _by_product(wanted: ReportRequest, sold: list[Movement], account: str) -> Table:
    by_product: defaultdict[str, Counter[str]] = defaultdict(Counter)
    whole: Counter[str] = Counter()
    for each in sold:
        by_product[each.code][step_of(each)] += each.cents
        whole[step_of(each)] += each.cents
    names = product_names(wanted)
    rows = [
        [
            names.get(code, code),
            *_figures(wanted, cents, f"sales:{code}"),
            ratio_bp(cents.total(), whole.total()),
        ]
        for code, cents in sorted(by_product.items(), key=lambda p: (-p[1].total(), p[0]))
    ]
    totals = dict(zip(COLUMNS.values(), _figures(wanted, whole, account), strict=True))
    return Table("By product", [text("Product"), *MONEY, percent("Share")], rows, totals)


@report(
    "sales",
    "Sales",
    "What each product sold, at the till and on the floor, less voids and refunds.",
    place=2,
    icon="receipt",
    filters=[SESSION_TYPE, PRODUCT, SESSION],
)
def sales(wanted: ReportRequest) -> Result:
    account = f"sales:{wanted['product']}".rstrip(":")
    sold = [
        each
        for each in movements(transfers_asked(wanted))
        if each.kind == "sales" and wanted["product"] in ("", each.code)
    ]
    by_day: defaultdict[date, Counter[str]] = defaultdict(Counter)
    for each in sold:
        by_day[each.day][step_of(each)] += each.cents
    products = _by_product(wanted, sold, account)
    rows = [
        [on, *_figures(wanted, by_day[on], account, first=on, last=on)] for on in sorted(by_day)
    ]
    chart = {"Net sales": products.values("Net sales")}
    return Result(
        [products, Table("By day", [day("Business date"), *MONEY], rows, products.totals)],
        stats=[Stat(label, cents) for label, cents in products.totals.items()],
        charts=[Chart("Net sales by product", products.values("Product"), chart, "ranked")],
        notes=["A void or refund made after its session closed falls on the day that it was made."],
    )
