"""This report shows the shares that the game margins are added up from."""

from functools import partial

from reports.catalogue.margins import AMOUNTS, METHOD
from reports.framework import (
    WHEN,
    Cell,
    Filter,
    ReportRequest,
    Result,
    Table,
    by_key,
    money,
    report,
    stats_of,
    text,
)
from reports.rules.margins import INTO_POTS, Share
from reports.selectors.accounts import AccountNames
from reports.selectors.books import NO_SESSION, movements, transfers_asked
from reports.selectors.links import opening
from reports.selectors.margins import booked_by_session, line_code, line_names, shares_by_session
from reports.selectors.names import SESSION, SESSION_TYPE
from sessions.models import BingoSession

TABLE, TITLE = "workings", "Workings"
OUTSIDE: list[Cell] = [None, "Outside any session"]


def _lines(usual: str, request: ReportRequest | None = None) -> dict[str, str]:
    return {code: name for (kind, code), name in line_names(request).items() if kind == usual}


def _line_in_words(value: str) -> str:
    kind, _, code = value.partition(":")
    return line_names().get((kind, code), value)


def _amounts(share: Share) -> list[int]:
    if share.kind == "sales":
        return [share.cents, 0, 0, share.cents]
    costs = [0, share.cents] if share.kind in INTO_POTS else [share.cents, 0]
    return [0, *costs, -share.cents]


def _is_chosen(request: ReportRequest, share: Share) -> bool:
    lines = {"game": share.game, "product": share.product}
    return all(request[name] in ("", line_code(line, name)) for name, line in lines.items())


@report(
    "margin-workings",
    "Margin workings",
    "How each session's sales and prizes are shared out among its games and products.",
    group="Games and pots",
    place=60,
    icon="book",
    filters=[
        Filter(
            "game",
            "Game",
            partial(_lines, "game"),
            describe=_line_in_words,
            as_then=partial(_lines, "game"),
        ),
        Filter(
            "product",
            "Product",
            partial(_lines, "product"),
            describe=_line_in_words,
            as_then=partial(_lines, "product"),
        ),
        SESSION_TYPE,
        SESSION,
    ],
)
def margin_workings(request: ReportRequest) -> Result:
    booked = booked_by_session(movements(transfers_asked(request)))
    shares = [(k, share) for k, share in shares_by_session(booked) if share.cents]
    shares = [(key, share) for key, share in shares if _is_chosen(request, share)]
    held = BingoSession.objects.filter(id__in=[NO_SESSION, *filter(None, booked)])
    sessions: dict[int | None, list[Cell]] = {
        key: [on, name] for key, on, name in held.values_list("id", "business_date", "name")
    }
    order = {key: place for place, key in enumerate(sessions)}
    shares.sort(key=lambda each: order.get(each[0], -1))
    names, name_of = line_names(request), AccountNames(request=request)

    def row(key: int | None, share: Share) -> list[Cell]:
        account = f"{share.kind}:{share.code}".rstrip(":")
        whole = booked[key][share.kind, share.code]
        return [
            *sessions.get(key, OUTSIDE),
            *(names.get(line, line[1]) for line in (share.game, share.product)),
            name_of(account),
            opening(request, whole, account, session_id=key or NO_SESSION),
            *_amounts(share),
        ]

    sums = [sum(each) for each in zip([0] * 4, *(_amounts(s) for _, s in shares), strict=True)]
    totals = by_key(AMOUNTS, sums)
    columns = [
        *WHEN,
        text("game", "Game"),
        text("product", "Product"),
        text("account", "Account"),
        money("in_the_books_cents", "In the books", summed=False),
        *AMOUNTS,
    ]
    rows = [row(*each) for each in shares[request.window(TABLE, TITLE, len(shares))]]
    note = "In the books is the account's whole sum for that session. Then comes this line's share."
    return Result(
        [Table(TABLE, TITLE, columns, rows, totals, note=note, row_count=len(shares))],
        stats=stats_of(AMOUNTS, totals),
        notes=METHOD,
    )
