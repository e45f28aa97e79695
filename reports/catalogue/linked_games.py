"""These reports show a hall's linked games, a link's pot, and a settlement statement."""

from collections.abc import Iterator

from django.db.models import Min, QuerySet

from core.money import dollars
from core.words import long_date
from hall.provinces.jurisdictions import Jurisdiction
from ledger import accounts
from ledger.selectors import balances_of
from links.books.messages import Statement
from links.books.models import KeptStatement, LinkPotMove
from links.books.selectors.statements import statements_of
from links.books.shapes import LinkStatement
from links.halls import HOST
from links.joining.models import Link
from reports.framework import (
    Cell,
    Filter,
    ReportRequest,
    Result,
    Stat,
    Table,
    day,
    money,
    report,
    serial,
    stats_of,
    text,
)
from reports.selectors import linked_games as tables
from reports.selectors.books import sessions_held
from reports.selectors.linked_games import FIGURES, LINK, SETTLES, SETTLES_NOTE, figures
from reports.selectors.names import SESSION


def _hosted() -> QuerySet[Link]:
    return Link.objects.filter(own_number=HOST)


def _has_a_link(_province: Jurisdiction) -> bool:
    return Link.objects.exists()


@report(
    "linked-games",
    "Linked games",
    "Each linked game's prizes and winners, and what this hall sold, owes and is owed for it.",
    group="Games and pots",
    place=55,
    filters=[LINK, SESSION],
    listed_in=_has_a_link,
)
def linked_games(request: ReportRequest) -> Result:
    rows = tables.own_lines(sessions_held(request), request["link"])
    own = tables.money_table(rows)
    return Result(
        [own, tables.results_table(rows)],
        stats=stats_of([FIGURES[0], *FIGURES[2:4], SETTLES], own.totals),
        notes=["Each game is shown as it stands now, with any correction."],
    )


@report(
    "link-pot",
    "Link pot",
    "The control sheet of the pot of each link that this hall hosts.",
    group="Games and pots",
    place=56,
    filters=[Filter("link", "Link", lambda: dict(_hosted().values_list("code", "name")))],
    listed_in=lambda _province: _hosted().exists(),
)
def link_pot(request: ReportRequest) -> Result:
    links = _hosted().filter(code=request["link"]) if request["link"] else _hosted()
    moves = LinkPotMove.objects.filter(link__in=links)
    firsts = moves.order_by().values("booked").annotate(first=Min("id")).values_list("first")
    sheet = tables.pot_sheet(
        moves.filter(business_date__range=request.dates), [first for (first,) in firsts]
    )
    held = sum(link.pot_cents for link in links)
    booked = balances_of(*(accounts.link_pot(link.code) for link in links)).total()
    note = "The ledger agrees" if held == booked else f"The ledger has {dollars(booked)}"
    tone = "" if held == booked else "bad"
    return Result(
        [sheet], stats=[Stat("pot_cents", "In the pot today", held, note=note, tone=tone)]
    )


def _statement_names() -> dict[str, str]:
    kept = KeptStatement.objects.select_related("link").order_by("-number", "link")
    return {f"{k.link.code}.{k.number}": f"{k.link.name}, {k.statement.title}" for k in kept}


def _statement_tables(statement: Statement | None, shown: LinkStatement | None) -> list[Table]:
    totals = statement.halls if statement else ()
    names = {each.hall: each.name for each in totals}
    halls: list[list[Cell]] = [
        [each.name, *figures(each), each.returned_cents, each.settles_cents] for each in totals
    ]
    games: list[list[Cell]] = [
        [
            each.business_date,
            each.game,
            names.get(each.hall, "") + (" (correction)" if each.correction else ""),
            *figures(each),
            each.settles_cents,
        ]
        for each in (statement.entries if statement else ())
    ]
    payments: list[list[Cell]] = (
        [[each.payer, each.payee, each.amount_cents] for each in shown.payments] if shown else []
    )
    hall, returned = text("hall", "Hall"), money("returned_cents", "Pot shared out")
    return [
        Table(
            "halls",
            "The halls",
            [hall, *FIGURES, returned, SETTLES],
            halls,
            note=SETTLES_NOTE,
            empty="No statement has been drawn up.",
        ),
        Table(
            "payments",
            "Who pays whom",
            [
                text("payer", "From"),
                text("payee", "To"),
                money("amount_cents", "Amount", summed=False),
            ],
            payments,
            empty="No hall pays another.",
        ),
        Table(
            "games",
            "Game by game",
            [day("business_date", "Date"), serial("game", "Game"), hall, *FIGURES, SETTLES],
            games,
            optional=True,
        ),
    ]


def _checks(shown: LinkStatement, *, at_the_host: bool) -> Iterator[str]:
    for each in shown.halls:
        if each.differences:
            differences = " ".join(difference.words for difference in each.differences)
            yield f"{each.name}'s ledger DOES NOT AGREE. {differences}"
        elif each.check == "agrees":
            yield f"{each.name}'s ledger agrees."
        elif at_the_host:
            yield f"{each.name} has not confirmed it."


@report(
    "link-statement",
    "Link statement",
    "A link's settlement statement for a month: each hall's total, and who pays whom.",
    place=60,
    icon="document",
    dates="none",
    filters=[Filter("statement", "Statement", _statement_names, blank="The latest")],
    listed_in=_has_a_link,
)
def link_statement(request: ReportRequest) -> Result:
    key = request["statement"] or next(iter(_statement_names()), "")
    if not key:
        return Result(_statement_tables(None, None))
    code, _, number = key.rpartition(".")
    link = Link.objects.get(code=code)
    statement, shown = next(each for each in statements_of(link) if each[0].number == int(number))
    members = [each for each in statement.halls[1:] if link.own_number in (HOST, each.hall)]
    paid = [-each.settles_cents if link.is_host else each.settles_cents for each in members]
    own = link.halls.get(number=link.own_number).name  # A copy may be sent to another hall.
    check, tone = ("A ledger DOES NOT AGREE", "bad") if shown.differs else ("", "")
    return Result(
        _statement_tables(statement, shown),
        stats=[
            Stat("statement", link.name, statement.title, "text", note=check, tone=tone),
            Stat("pays_cents", f"{own} pays", sum(max(cents, 0) for cents in paid)),
            Stat("receives_cents", f"{own} receives", -sum(min(cents, 0) for cents in paid)),
            Stat("pot_cents", "In the pot", statement.pot_cents, note="As this was drawn up"),
        ],
        notes=[
            f"Drawn up by {statement.halls[0].name} on {long_date(statement.drawn_on)}. The host "
            "keeps the link's money, so it settles its own line with itself. All the lines come "
            "to what the games added to the pot, less what it paid out and what the host made up. "
            "A later correction goes on the next statement.",
            *_checks(shown, at_the_host=link.is_host),
        ],
        signatures=["Manager", "Chairperson"],
    )
