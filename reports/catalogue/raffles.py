"""This report shows what each raffle sold and paid, and every ticket that was drawn."""

from ledger.accounts import RAFFLES
from reports.framework import ReportRequest, Result, Stat, report
from reports.selectors import raffles as tables
from reports.selectors.books import sessions_held, transfers_asked
from reports.selectors.links import opening
from reports.selectors.names import SESSION, SESSION_TYPE, staff_names


@report(
    "raffles",
    "Raffles",
    "What each 50/50 and Catch the Ace sold, paid and won, with its draws and its sellers.",
    group="Money",
    icon="star",
    heavy=True,
    filters=[SESSION_TYPE, SESSION],
)
def raffles(request: ReportRequest) -> Result:
    money, sessions = tables.by_raffle(transfers_asked(request)), sessions_held(request)
    sales, win = money.total("sales_cents"), money.total("win_cents")
    return Result(
        [money, tables.draws(sessions), tables.by_seller(sessions, staff_names(request))],
        stats=[
            Stat("sales_cents", "Sales", opening(request, sales, "raffle_sales")),
            Stat("win_cents", "Win", opening(request, win, *RAFFLES), note="After prizes and pots"),
        ],
        notes=[
            "A pot is a cost as it fills, and never again when it is won. A refund made after its "
            "session closed falls on the day that it was made."
        ],
    )
