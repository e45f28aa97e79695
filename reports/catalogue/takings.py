"""This report shows the hall's sales, prizes and net."""

from collections import Counter
from datetime import date
from typing import Any

from ledger.accounts import KINDS, PRIZE_COSTS
from ledger.besides_bingo import PARTS, WITHIN_OTHER
from reports.framework import (
    WHEN,
    Cell,
    Chart,
    ReportRequest,
    Result,
    Stat,
    Table,
    by_key,
    day,
    money,
    percent,
    ratio_bp,
    report,
    text,
)
from reports.selectors.books import (
    NO_SESSION,
    OTHER,
    RESULT,
    Movement,
    Takings,
    movements,
    takings_by,
    transfers_asked,
)
from reports.selectors.links import opening, session_link
from reports.selectors.margins import by_product, line_names, margins_of
from reports.selectors.names import SESSION, SESSION_TYPE, session_type_names
from sessions.models import BingoSession

FIGURES = [
    money("sales_cents", "Sales"),
    money("prizes_cents", "Prizes"),
    money("other_cents", "Other"),
    money("net_cents", "Net"),
    percent("paid_out_bp", "Paid out"),
    *(money(part.key, part.label) for part in PARTS),
]
OUTSIDE = "Outside any session"
MOST_DAYS_AS_BARS = 45
NOTES = (
    "Prizes are the games' own, with what went into pots, guarantees, and shares rounded up. A pot "
    "is a cost as it fills, and never again when it is won.",
    "Sales and prizes are bingo's. Other is the rest of the net: the break-open win, the raffle "
    "win and goods, which are also shown apart, with expenses, errors, and cash over or short. An "
    "entry made after its session closed falls on the day that it was made.",
)


def _figures(request: ReportRequest, taken: Takings, **filters: Any) -> list[Cell]:
    sums = {"sales": taken.sales, "prize_costs": taken.prizes, "other": taken.other}
    links = [
        opening(request, c, group, **filters) for group, c in {**sums, "net": taken.net}.items()
    ]
    parts = [
        opening(request, cents, *part.kinds, **filters)
        for part, cents in zip(PARTS, taken.parts, strict=True)
    ]
    return [*links, ratio_bp(taken.prizes, taken.sales), *parts]


def _session_rows(
    request: ReportRequest, moved: list[Movement]
) -> tuple[list[list[Cell]], list[list[Cell]]]:
    """Return the rows by type of session, and the rows by session."""
    taken = takings_by(moved, lambda each: each.session_id)
    found = BingoSession.objects.filter(id__in=[0, *filter(None, taken)])
    sessions = list(found.values_list("id", "business_date", "name", "session_type__code"))
    type_of = {session[0]: session[3] for session in sessions}
    of_type = takings_by(moved, lambda each: type_of.get(each.session_id or 0))
    by_type: list[list[Cell]] = [
        [name, *_figures(request, of_type[code], session_type=code)]
        for code, name in session_type_names(request).items()
        if code in of_type
    ]
    by_session: list[list[Cell]] = [
        [on, session_link(key, name), *_figures(request, taken[key], session_id=key)]
        for key, on, name, _ in sessions
    ]
    if None in taken:
        outside = _figures(request, taken[None], session_id=NO_SESSION)
        by_type.append([OUTSIDE, *outside])
        by_session.append([None, OUTSIDE, *outside])
    return by_type, by_session


def _make_up(request: ReportRequest, moved: list[Movement]) -> Table:
    gains: Counter[str] = Counter()
    for each in moved:
        gains[each.kind] += each.cents
    names = {kind: KINDS[kind][1] for kind in RESULT} | {"over_short": "Cash over or short"}
    rows: list[list[Cell]] = [
        [names[kind], opening(request, gains[kind], kind)]
        for kind in ("sales", *PRIZE_COSTS, *OTHER)
        if gains[kind]
    ]
    totals = {"net_cents": opening(request, gains.total(), "net")}
    return Table(
        "how-the-net-is-made-up",
        "How the net is made up",
        [text("account", "Account"), money("net_cents", "Net")],
        rows,
        totals,
    )


def _chart(days: dict[date, Takings]) -> Chart:
    series = {
        "Sales": [each.sales for each in days.values()],
        "Prizes": [each.prizes for each in days.values()],
        "Net": [each.net for each in days.values()],
    }
    return Chart(
        "Day by day", list(days), series, "bars" if len(days) <= MOST_DAYS_AS_BARS else "lines"
    )


@report(
    "takings",
    "Sales, prizes and net",
    "What the hall took, gave out and kept, by day, type of session, product and session.",
    place=1,
    filters=[SESSION_TYPE, SESSION],
)
def takings(request: ReportRequest) -> Result:
    moved = movements(transfers_asked(request))
    whole = takings_by(moved, lambda _: "").get("", Takings())
    totals = by_key(FIGURES, _figures(request, whole))
    days = dict(sorted(takings_by(moved, lambda each: each.day).items()))
    by_day = [[on, *_figures(request, taken, first=on, last=on)] for on, taken in days.items()]
    by_type, by_session = _session_rows(request, moved)
    return Result(
        [
            Table(
                "by-day",
                "By day",
                [day("business_date", "Business date"), *FIGURES],
                by_day,
                totals,
            ),
            Table(
                "by-type-of-session",
                "By type of session",
                [text("type_of_session", "Type of session"), *FIGURES],
                by_type,
                totals,
            ),
            by_product(request, margins_of(moved), line_names(request)),
            _make_up(request, moved),
            Table(
                "by-session",
                "By session",
                [*WHEN, *FIGURES],
                by_session,
                totals,
                note="What was booked to each in these dates. An earlier session is here if it "
                "has a later entry, such as a refund.",
            ),
        ],
        stats=[
            Stat("sales_cents", "Sales", totals["sales_cents"], note="Bingo, after refunds"),
            Stat("prizes_cents", "Prizes", totals["prizes_cents"], note="With what went into pots"),
            Stat("other_cents", "Other", totals["other_cents"], note="All the rest of the net"),
            *(
                Stat(part.key, part.label, totals[part.key], note=WITHIN_OTHER)
                for part, cents in zip(PARTS, whole.parts, strict=True)
                if cents
            ),
            Stat("net_cents", "Net", totals["net_cents"], tone="bad" if whole.net < 0 else "good"),
            Stat(
                "paid_out_bp", "Paid out", totals["paid_out_bp"], "percent", note="Prizes, of sales"
            ),
        ],
        charts=[_chart(days)],
        notes=NOTES,
    )
