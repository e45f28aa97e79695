"""This report shows the U.S. notes that were taken, counted and sold to the bank."""

from django.db.models import Count, QuerySet, Sum

from hall.details.selectors.past_names import past_staff_names
from ledger.accounts import EXCHANGE
from reports.framework import (
    WHEN,
    Cell,
    ReportRequest,
    Result,
    Stat,
    Table,
    count,
    day,
    money,
    report,
    text,
)
from reports.selectors.books import sessions_held
from reports.selectors.links import opening
from sales.cash.models.us_cash import UsCashMove
from sales.cash.selectors.us_cash import notes_moved
from sales.till.models.sales import Sale
from sessions.models import BingoSession


def notes_taken_table(sessions: QuerySet[BingoSession]) -> Table:
    sales = Sale.objects.filter(session__in=sessions, voided_at=None, us_cents__gt=0).order_by()
    sums = sales.values_list("session_id").annotate(
        Count("id"), Sum("us_cents"), Sum("us_worth_cents")
    )
    taken = {session_id: figures for session_id, *figures in sums}
    rows = [
        [
            each.business_date,
            each.name,
            each.rules.us_rate_cents,
            each.rules.us_bank_rate_cents or None,
            *taken[each.id],
        ]
        for each in sessions.filter(id__in=sales.values("session_id"))
    ]
    rates = [
        money("hall_rate_cents", "Hall's rate", summed=False),
        money("bank_rate_cents", "Bank's rate", summed=False),
    ]
    figures = [
        count("receipts", "Receipts"),
        money("us_notes_cents", "U.S. notes"),
        money("taken_for_cents", "Taken for"),
    ]
    columns = [*WHEN, *rates, *figures]
    return Table(
        "us-cash-taken", "U.S. cash taken", columns, rows, note="A rate is what US$100 is worth."
    )


@report("us-cash", "U.S. cash", "The U.S. notes taken, counted and sold to the bank.", icon="cash")
def us_cash(request: ReportRequest) -> Result:
    taken = notes_taken_table(sessions_held(request))
    people = past_staff_names()
    moves = UsCashMove.objects.filter(business_date__range=request.dates)
    rows: list[list[Cell]] = [
        [
            each.business_date,
            each.get_kind_display(),
            people.at_entry(each.drawer.staff_id, each.drawer.session.closing_entry_number)
            if each.drawer
            else each.reference,
            each.us_cents,
            each.worth_cents,
            each.over_us_cents,
            each.banked_cents + each.worth_cents if each.kind == UsCashMove.Kind.DEPOSIT else 0,
        ]
        for each in moves.select_related("drawer__session")
    ]
    columns = [
        day("business_date", "Business date"),
        text("what", "What"),
        text("drawer_or_slip", "Drawer or slip"),
        money("us_notes_cents", "U.S. notes"),
        money("worth_cents", "Worth"),
        money("over_or_short_us_cents", "Over or short, U.S.", summed=False),
        money("gain_cents", "Gain"),
    ]
    safe = Table("in-and-out-of-the-safe", "In and out of the safe", columns, rows)
    held = notes_moved(UsCashMove.objects.filter(business_date__lte=request.last))
    stats = [
        Stat("taken_cents", "Taken", taken.total("us_notes_cents"), note="In U.S. dollars"),
        Stat(
            "in_the_safe_cents",
            "In the safe",
            held.us_cents,
            note="In U.S. dollars, on the last day",
        ),
        Stat(
            "gain_on_exchange_cents",
            "Gain on exchange",
            opening(request, safe.total("gain_cents"), EXCHANGE),
        ),
    ]
    return Result([taken, safe], stats=stats)
