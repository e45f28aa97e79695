from calendar import day_name
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple, TypeVar

from django.db.models import Count, Sum

from hall.money import divide_half_up
from reports.framework import (
    Ask,
    Cell,
    Chart,
    Result,
    Stat,
    Table,
    count,
    day,
    figure,
    money,
    report,
    text,
)
from reports.selectors.books import movements, sessions_asked, takings_by, transfers_asked
from reports.selectors.links import opening
from reports.selectors.names import SESSION_TYPE
from sales.selectors.receipts import first_books, floor_books

K = TypeVar("K", int, str, date)

A_HEAD = money("Spend a head", summed=False)
FIGURES = [count("Sessions"), count("Players"), figure("A session"), money("Sales"), A_HEAD]


class Sitting(NamedTuple):
    id: int
    day: date
    name: str
    players: int
    sales: int


def a_head(cents: int, players: int) -> int | None:
    return divide_half_up(cents, players) if players else None


def _figures(these: Sequence[Sitting]) -> list[Cell]:
    players, sales = sum(each.players for each in these), sum(each.sales for each in these)
    average = round(players / len(these), 1) if these else None
    return [len(these), players, average, sales, a_head(sales, players)]


def _grouped(these: Sequence[Sitting], key: Callable[[Sitting], K]) -> dict[K, list[Sitting]]:
    groups = defaultdict(list)
    for each in these:
        groups[key(each)].append(each)
    return groups


def _sittings(ask: Ask) -> tuple[list[Sitting], int]:
    """Also the sales booked in these dates to earlier sessions."""
    sessions = sessions_asked(ask).filter(business_date__range=ask.dates)
    books = first_books().filter(sale__session__in=sessions).order_by()
    players = dict(books.values_list("sale__session_id").annotate(Count("sale_id", distinct=True)))
    on_floor = floor_books().filter(report__session__in=sessions).order_by()
    for key, sold in on_floor.values_list("report__session_id").annotate(Sum("quantity")):
        players[key] = players.get(key, 0) + sold
    taken = takings_by(movements(transfers_asked(ask)), lambda each: each.session_id)
    sales = {session_id: each.sales for session_id, each in taken.items()}
    sittings = [
        Sitting(key, on, name, players.get(key, 0), sales.pop(key, 0))
        for key, on, name in sessions.values_list("id", "business_date", "name")
    ]
    return sittings, sum(sales.values())


@report(
    "attendance",
    "Attendance",
    "How many came to each session, and what each of them spent.",
    place=3,
    icon="users",
    filters=[SESSION_TYPE],
)
def attendance(ask: Ask) -> Result:
    sittings, late = _sittings(ask)
    totals = dict(zip((column.label for column in FIGURES), _figures(sittings), strict=True))
    rows: list[list[Cell]] = [
        [
            s.day,
            s.name,
            s.players,
            opening(ask, s.sales, "sales", session=s.id),
            a_head(s.sales, s.players),
        ]
        for s in sittings
    ]
    if late:
        rows.append([None, "Entries for earlier sessions", 0, late, None])
    columns = [day("Business date"), text("Session"), count("Players"), money("Sales"), A_HEAD]
    types, days = _grouped(sittings, lambda s: s.name), _grouped(sittings, lambda s: s.day)
    weekdays = sorted(_grouped(sittings, lambda s: s.day.weekday()).items())
    by_type = [[name, *_figures(these)] for name, these in types.items()]
    by_weekday = [[day_name[number], *_figures(these)] for number, these in weekdays]
    daily = {"Players": [sum(each.players for each in these) for these in days.values()]}
    return Result(
        [
            Table("By session", columns, rows, {A_HEAD.label: totals[A_HEAD.label]}),
            Table("By type of session", [text("Type of session"), *FIGURES], by_type, totals),
            Table("By day of the week", [text("Day"), *FIGURES], by_weekday, totals),
        ],
        stats=[Stat(column.label, totals[column.label], column.kind) for column in FIGURES],
        charts=[Chart("Players a day", list(days), daily, kind="count")],
        notes=[
            "A player is a receipt for a first regular book that has not been voided or handed "
            "back. Someone who comes back for more is counted once."
        ],
    )
