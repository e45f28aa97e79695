"""These reports count the players, and list the receipts that they are counted from."""

from calendar import day_name
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date
from typing import Any, NamedTuple, TypeVar

from django.db.models import Q, Sum

from core.money import divide_half_up
from hall.details.selectors.past_names import past_staff_names
from reports.framework import (
    WHEN,
    Cell,
    Chart,
    Link,
    ReportRequest,
    Result,
    Stat,
    Table,
    by_key,
    count,
    figure,
    moment,
    money,
    report,
    stats_of,
    text,
)
from reports.selectors.attendance import books_on_floor, first_books, players_by_session
from reports.selectors.books import movements, sessions_held, takings_by, transfers_asked
from reports.selectors.links import drill, opening, receipt_link, session_link
from reports.selectors.names import SESSION, SESSION_TYPE, WEEKDAY, session_type_names
from sales.till.models.sales import Sale
from sessions.models import BingoSession

K = TypeVar("K", int, str, date)

A_HEAD = money("spend_a_head_cents", "Spend a head", summed=False)
FIGURES = [
    count("sessions", "Sessions"),
    count("players", "Players"),
    figure("players_a_session", "Players a session"),
    money("sales_cents", "Sales"),
    A_HEAD,
]
A_PLAYER = (
    "A player is a receipt for a first regular book, or a regular book sold on the floor. One that "
    "was voided, or handed back while the session was in play, does not count."
)


class PastSession(NamedTuple):
    """This holds one session's players and sales in the report's dates."""

    id: int
    day: date
    name: str
    type: str
    held: bool  # False for an earlier session that has an entry in these dates.
    players: int
    sales: int


def _figures(request: ReportRequest, these: Sequence[PastSession], **filters: Any) -> list[Cell]:
    """Return the cells under FIGURES for these sessions together."""
    players, sales = sum(each.players for each in these), sum(each.sales for each in these)
    held = sum(each.held for each in these)
    return [
        held,
        drill(request, players, "admissions", **filters),
        round(players / held, 1) if held else None,
        opening(request, sales, "sales", **filters),
        divide_half_up(sales, players) if players else None,
    ]


def _grouped(
    these: Sequence[PastSession], key: Callable[[PastSession], K]
) -> dict[K, list[PastSession]]:
    groups = defaultdict(list)
    for each in these:
        groups[key(each)].append(each)
    return groups


def _past_sessions(request: ReportRequest) -> list[PastSession]:
    players = players_by_session(sessions_held(request))
    taken = takings_by(movements(transfers_asked(request)), lambda each: each.session_id)
    sales = {key: each.sales for key, each in taken.items() if each.sales}
    found = BingoSession.objects.filter(Q(id__in=sessions_held(request)) | Q(id__in=list(sales)))
    return [
        PastSession(key, on, name, kind, on >= request.first, players[key], sales.get(key, 0))
        for key, on, name, kind in found.values_list(
            "id", "business_date", "name", "session_type__code"
        )
    ]


def _by_session(
    request: ReportRequest, past_sessions: list[PastSession], totals: dict[str, Cell]
) -> Table:
    rows = []
    for each in past_sessions:
        _, players, _, *spent = _figures(request, [each], session_id=each.id)
        name = each.name if each.held else f"{each.name}, after its close"
        rows.append([each.day, session_link(each.id, name), players, *spent])
    figures = [count("players", "Players"), money("sales_cents", "Sales"), A_HEAD]
    columns = [*WHEN, *figures]
    return Table(
        "by-session", "By session", columns, rows, {each.key: totals[each.key] for each in figures}
    )


@report(
    "attendance",
    "Attendance",
    "How many came to each session, and what each of them spent.",
    place=3,
    icon="users",
    filters=[SESSION_TYPE, WEEKDAY],
)
def attendance(request: ReportRequest) -> Result:
    past_sessions = _past_sessions(request)
    totals = by_key(FIGURES, _figures(request, past_sessions))
    types, names = _grouped(past_sessions, lambda s: s.type), session_type_names(request)
    by_type = [
        [name, *_figures(request, types[code], session_type=code)]
        for code, name in names.items()
        if code in types
    ]
    by_weekday = [
        [day_name[number], *_figures(request, these, weekday=day_name[number].lower())]
        for number, these in sorted(_grouped(past_sessions, lambda s: s.day.weekday()).items())
    ]
    days = _grouped([each for each in past_sessions if each.held], lambda s: s.day)
    daily = {"Players": [sum(each.players for each in these) for these in days.values()]}
    return Result(
        [
            _by_session(request, past_sessions, totals),
            Table(
                "by-type-of-session",
                "By type of session",
                [text("type_of_session", "Type of session"), *FIGURES],
                by_type,
                totals,
            ),
            Table(
                "by-day-of-the-week",
                "By day of the week",
                [text("day", "Day"), *FIGURES],
                by_weekday,
                totals,
            ),
        ],
        stats=stats_of(FIGURES, totals),
        charts=[Chart("Players a day", list(days), daily, kind="count")],
        notes=[A_PLAYER],
    )


@report(
    "admissions",
    "Admissions",
    "The receipts and floor reports that attendance is counted from.",
    place=91,
    icon="ticket",
    filters=[SESSION_TYPE, WEEKDAY, SESSION],
)
def admissions(request: ReportRequest) -> Result:
    sessions, when = sessions_held(request), ("session__business_date", "session__name", "at")
    sales = Sale.objects.filter(id__in=first_books(sessions).values("sale_id"))
    found, receipts = request.fetch(
        "receipts", "Receipts", sales.values_list(*when, "seller_name", "number")
    )
    at_tills: list[list[Cell]] = [
        [*facts, seller or "A device", receipt_link(number), 1] for *facts, seller, number in found
    ]
    fields = [f"report__{name}" for name in (*when, "seller_id", "session_id", "id")]
    people, closes = past_staff_names(), dict(sessions.values_list("id", "closing_entry_number"))
    reports = books_on_floor(sessions).values_list(*fields).annotate(Sum("quantity"))
    on_floor: list[list[Cell]] = [
        [
            *facts,
            people.at_entry(seller, closes[key]),
            Link(f"Floor report {number}", f"/tonight/{key}/late-sales/"),
            players,
        ]
        for *facts, seller, key, number, players in reports.order_by("report_id")
    ]
    columns = [
        *WHEN,
        moment("at", "Time"),
        text("seller", "Seller"),
        text("record", "Record"),
        count("players", "Players"),
    ]
    floor = Table(
        "on-the-floor", "On the floor", columns, on_floor, empty="No runner sold a regular book."
    )
    return Result(
        [
            Table(
                "receipts", "Receipts", columns, at_tills, {"players": receipts}, row_count=receipts
            ),
            floor,
        ],
        stats=[Stat("players", "Players", receipts + floor.total("players"), "count")],
        notes=[A_PLAYER],
    )
