"""A report is one function in a module of `reports/catalogue/`.

    @report("tips", "Tips", "What was left in the jar.", filters=[SESSION_TYPE])
    def tips(request: ReportRequest) -> Result:
        columns = [text("jar", "Jar"), money("amount_cents", "Amount")]
        return Result([Table("by-jar", "By jar", columns, [["Front desk", 12_50]])])

From that it gets a page, JSON, CSV, XLSX, PDF and `bingohall report`. It only reads, and the number
of its queries must not grow with its rows.
"""

from reports.framework.registry import report
from reports.framework.requests import Filter, ReportRequest
from reports.framework.results import (
    WHEN,
    Cell,
    Chart,
    Column,
    Link,
    Result,
    Stat,
    Table,
    by_key,
    count,
    day,
    figure,
    moment,
    money,
    percent,
    ratio_bp,
    serial,
    stats_of,
    text,
)

__all__ = [
    "WHEN",
    "Cell",
    "Chart",
    "Column",
    "Filter",
    "Link",
    "ReportRequest",
    "Result",
    "Stat",
    "Table",
    "by_key",
    "count",
    "day",
    "figure",
    "moment",
    "money",
    "percent",
    "ratio_bp",
    "report",
    "serial",
    "stats_of",
    "text",
]
