"""This report shows what goods sold for, their tax, and their stock."""

from reports.catalogue.sales import MONEY, figures_by_step
from reports.framework import Cell, ReportRequest, Result, Stat, Table, count, moment, report, text
from reports.selectors.books import movements, sums_by_step, transfers_asked
from reports.selectors.links import opening
from reports.selectors.names import product_names
from sales.goods.models import StockEntry
from sales.goods.selectors import stock_of_goods, tax_taken


def _entries(request: ReportRequest) -> Table:
    rows: list[list[Cell]] = []
    for entry in StockEntry.objects.filter(business_date__range=request.dates):
        counted = entry.kind == StockEntry.Kind.COUNTED
        quantities = [None, entry.quantity] if counted else [entry.quantity, None]
        figures = [entry.sold, *quantities, entry.difference, entry.on_hand]
        rows.append([entry.at, entry.name, *figures, entry.remark])
    columns = [
        moment("at", "Time"),
        text("product", "Item"),
        count("sold_before", "Sold since the last", summed=False),
        count("received", "Received", summed=False),
        count("counted", "Counted", summed=False),
        count("count_was_out_by", "Count was out by", summed=False),
        count("on_hand", "On hand", summed=False),
        text("remark", "Note"),
    ]
    return Table("deliveries-and-counts", "Deliveries and counts", columns, rows, empty="None.")


def _on_hand() -> Table:
    columns = [
        text("product", "Item"),
        moment("last_entry_at", "Last delivery or count"),
        count("sold_since", "Sold since", summed=False),
        count("on_hand", "On hand", summed=False),
    ]
    rows: list[list[Cell]] = [
        [item.name, item.last_entry_at, item.sold_since, item.on_hand] for item in stock_of_goods()
    ]
    return Table("on-hand", "On hand now", columns, rows, empty="The hall sells no goods.")


@report(
    "goods",
    "Goods",
    "What daubers, coffee and the like sold for, their tax, and their stock.",
    place=3,
    icon="box",
)
def goods(request: ReportRequest) -> Result:
    transfers, names = transfers_asked(request), product_names(request)
    rows: list[list[Cell]] = [
        [names.get(code, code), *figures_by_step(request, cents, f"goods:{code}")]
        for code, cents in sorted(sums_by_step(movements(transfers), "goods").items())
    ]
    columns = [text("product", "Item"), *MONEY]
    sales = Table("by-product", "Sales before tax", columns, rows, empty="No goods were sold.")
    net = opening(request, sales.total("net_sales_cents"), "goods")
    return Result(
        [sales, _on_hand(), _entries(request)],
        stats=[
            Stat("goods_cents", "Goods, before tax", net, note="After voids and refunds"),
            Stat("tax_cents", "Tax taken", tax_taken(transfers), note="Owed until it is remitted"),
        ],
        notes=["Goods are not bingo sales. What is voided or refunded goes back into stock."],
    )
