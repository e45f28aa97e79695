"""This report shows what each deal of break-opens made, and what is missing from it."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Q

from core.words import short_date
from ledger.accounts import BREAK_OPENS
from reports.framework import Cell, ReportRequest, Result, Stat, Table, count, money, report, text
from reports.selectors.break_opens import by_deal, by_turn, deal_link
from reports.selectors.links import opening
from reports.selectors.names import staff_names
from sales.cash.selectors.drawers import drawer_states, drawers
from tickets.breakopens.models import Deal, DealEntry
from tickets.breakopens.selectors.deals import figures_of


def _lives(request: ReportRequest) -> Table:
    """Account for every ticket of the deals that moved in these dates, or are not closed."""
    moved = DealEntry.objects.filter(business_date__range=request.dates).values("deal")
    unclosed = ~Q(status=Deal.Status.CLOSED) & Q(received_on__lte=request.last)
    deals = Deal.objects.filter(Q(id__in=moved) | unclosed)
    entries = defaultdict(list)
    for entry in DealEntry.objects.filter(deal__in=deals):
        entries[entry.deal_id].append(entry)
    rows: list[list[Cell]] = []
    for deal in deals:
        plan, each = deal.plan, figures_of(entries[deal.id])
        tickets = [plan.ticket_count, each.sold, deal.tickets_left, each.missing]
        unpaid = plan.prizes_cents - each.instants_cents
        money_cells = [each.missing * plan.price_cents, unpaid, each.win_cents, plan.profit_cents]
        rows.append([deal_link(deal), deal.get_status_display(), *tickets, *money_cells])
    columns = [
        text("deal", "Deal"),
        text("status", "Status"),
        count("tickets", "Tickets"),
        count("sold", "Sold"),
        count("left", "Left"),
        count("missing", "Missing"),
        money("missing_cents", "Missing, at its price"),
        money("winners_unpaid_cents", "Winners not paid"),
        money("win_cents", "Win"),
        money("full_win_cents", "Win if all is sold and paid"),
    ]
    note = (
        "Over each deal's whole life, as it stands now. Missing tickets are found by a count. "
        "A deal that wins a jackpot also pays to start the next."
    )
    return Table("each-deals-life", "Tickets left and missing", columns, rows, note=note)


def _shortages(entries: Sequence[DealEntry], people: dict[int, str]) -> Table:
    sold_from = defaultdict(list)
    for entry in entries:
        if entry.count and entry.count.drawer_id:
            sold_from[entry.count.drawer_id].append(str(entry.deal))
    # An uncounted drawer is left out, so that its count stays blind.
    counted = drawers().filter(id__in=[0, *sold_from]).exclude(closed_at=None)
    rows: list[list[Cell]] = [
        [
            f"{each.session_name}, {each.business_date:%a} {short_date(each.business_date)}",
            people[each.staff_id],
            ", ".join(dict.fromkeys(sold_from[each.id])),
            -each.over_cents,
        ]
        for each in drawer_states(counted, None)
        if each.over_cents
    ]
    columns = [
        text("session", "Session"),
        text("seller", "Seller"),
        text("deals", "Deals"),
        money("short_cents", "Short"),
    ]
    return Table(
        "sellers-short",
        "Sellers whose cash was out",
        columns,
        rows,
        note="This is the whole drawer, with anything else that it sold. Below zero, it was over.",
        empty="No counted drawer was over or short.",
    )


@report(
    "deals",
    "Break-opens, by deal",
    "What each deal sold, paid and won, and any tickets or cash that are missing.",
    group="Money",
    icon="ticket",
    heavy=True,
)
def deals(request: ReportRequest) -> Result:
    in_dates = DealEntry.objects.filter(business_date__range=request.dates)
    entries = list(in_dates.select_related("deal", "count__drawer__session"))
    people, whole = staff_names(request), figures_of(entries)
    lives, short = _lives(request), _shortages(entries, people)
    missing, cash = lives.total("missing_cents"), short.total("short_cents")
    return Result(
        [by_deal(entries), lives, short, by_turn(entries, people)],
        stats=[
            Stat("sales_cents", "Sales", opening(request, whole.sales_cents, "break_open_sales")),
            Stat(
                "win_cents",
                "Win",
                opening(request, whole.win_cents, *BREAK_OPENS),
                note="After prizes and pots",
            ),
            Stat("missing_cents", "Tickets missing", missing, tone="bad" if missing else ""),
            Stat("short_cents", "Cash short", cash, tone="bad" if cash > 0 else ""),
        ],
        notes=[
            "A losing deal is not a shortage. A count that is put right after its session has "
            "closed falls on the day that it was changed."
        ],
    )
