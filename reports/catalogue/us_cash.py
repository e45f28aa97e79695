from django.db.models import Count, QuerySet, Sum

from hall.details.selectors.past_names import past_staff_names
from ledger.accounts import EXCHANGE
from reports.framework import (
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
    rates = [money(f"{who}'s rate", summed=False, name=f"{who} rate") for who in ("Hall", "Bank")]
    figures = [count("Receipts"), money("U.S. notes"), money("Taken for")]
    columns = [day("Business date"), text("Session"), *rates, *figures]
    return Table("U.S. cash taken", columns, rows, note="A rate is what US$100 is worth.")


@report("us-cash", "U.S. cash", "The U.S. notes taken, counted and sold to the bank.", icon="cash")
def us_cash(wanted: ReportRequest) -> Result:
    taken = notes_taken_table(sessions_held(wanted))
    people = past_staff_names()
    moves = UsCashMove.objects.filter(business_date__range=wanted.dates)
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
    columns = [day("Business date"), text("What"), text("Drawer or slip"), money("U.S. notes")]
    columns += [money("Worth"), money("Over or short, U.S.", summed=False), money("Gain")]
    safe = Table("In and out of the safe", columns, rows)
    held = notes_moved(UsCashMove.objects.filter(business_date__lte=wanted.last))
    stats = [
        Stat("Taken", taken.total("U.S. notes"), note="In U.S. dollars"),
        Stat("In the safe", held.us_cents, note="In U.S. dollars, on the last day"),
        Stat("Gain on exchange", opening(wanted, safe.total("Gain"), EXCHANGE)),
    ]
    return Result([taken, safe], stats=stats)
