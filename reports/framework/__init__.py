"""A report is one function in a module of `reports/catalogue/`.

    @report("sales", "Sales by product", "What each product sold.", filters=[SESSION_TYPE])
    def sales(ask: Ask) -> Result:
        row = ["Bonanza", ask.link(1250, "transactions", account="sales:bonanza")]
        return Result([Table("Products", [text("Product"), money("Net sales")], [row])])

From that it gets a page, JSON, CSV, XLSX, PDF and `bingohall report`. It only reads, and the number
of its queries must not grow with its rows.
"""

from reports.framework.registry import report
from reports.framework.requests import Filter, ReportRequest
from reports.framework.results import (
    Cell,
    Chart,
    Column,
    Link,
    Result,
    Stat,
    Table,
    count,
    day,
    figure,
    moment,
    money,
    percent,
    ratio_bp,
    serial,
    text,
)

__all__ = [
    "Cell",
    "Chart",
    "Column",
    "Filter",
    "Link",
    "ReportRequest",
    "Result",
    "Stat",
    "Table",
    "count",
    "day",
    "figure",
    "moment",
    "money",
    "percent",
    "ratio_bp",
    "report",
    "serial",
    "text",
]
