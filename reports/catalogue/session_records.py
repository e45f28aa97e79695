"""This report lists what is given away and what is witnessed. The pack has the same tables."""

from core import clock
from reports.framework import (
    ReportRequest,
    Result,
    Stat,
    report,
)
from reports.records.tables import record_tables
from reports.selectors.books import sessions_held
from reports.selectors.names import SESSION, SESSION_TYPE


@report(
    "draws-and-records",
    "Draws and records",
    "Door prizes and free cards, disputes and call-backs, and the checks that are witnessed.",
    group="Controls",
    icon="star",
    filters=[SESSION_TYPE, SESSION],
)
def draws_and_records(request: ReportRequest) -> Result:
    result = Result(record_tables(sessions_held(request), clock.now()))
    trays = result.table("tray-counts")
    differed = sum(
        a != b
        for a, b in zip(trays.values("in_the_tray"), trays.values("on_the_board"), strict=True)
    )
    result.stats = [
        Stat(
            "door_prizes_paid_cents",
            "Door prizes paid",
            result.table("door-prizes").total("paid_cents"),
        ),
        Stat(
            "free_cards_cents",
            "Free cards",
            result.table("free-cards").total("at_list_price_cents"),
            note="At list price",
        ),
        Stat(
            "tray_counts_that_differed",
            "Tray counts that differed",
            differed,
            "count",
            tone="warn" if differed else "",
        ),
    ]
    return result
