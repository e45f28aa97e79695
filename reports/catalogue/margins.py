"""This report sets what each game and product brought in against what it paid out."""

from reports.framework import (
    Cell,
    Chart,
    ReportRequest,
    Result,
    Stat,
    Table,
    money,
    percent,
    ratio_bp,
    report,
    text,
)
from reports.rules.margins import INTO_POTS, Line, Margins
from reports.selectors.books import movements, transfers_asked
from reports.selectors.links import opening
from reports.selectors.margins import by_product, line_code, line_names, margins_of, worked_out
from reports.selectors.names import SESSION, SESSION_TYPE

AMOUNTS = [
    money("sales_cents", "Sales"),
    money("prizes_cents", "Prizes"),
    money("into_pots_cents", "Into pots"),
    money("margin_cents", "Margin"),
]
METHOD = (
    "A book's net sales are spread evenly over its pages, session by session: an $8.00 book of six "
    "pages brings $1.33 or $1.34 to each. A page that was skipped or abandoned gets none, unless "
    "the product had no other.",
    "A pot costs its game what went into it, guarantees included. Winning it costs nothing more. A "
    "lucky-number pot runs over several games, so it has a line of its own, with its tickets.",
)


def _totals(request: ReportRequest, sales: int, prizes: int, pots: int) -> dict[str, Cell]:
    return {
        "sales_cents": opening(request, sales, "sales"),
        "prizes_cents": opening(request, prizes, "prizes", "share_rounding"),
        "into_pots_cents": opening(request, pots, *INTO_POTS),
        "margin_cents": opening(request, sales - prizes - pots, "margin"),
        "of_sales_bp": ratio_bp(sales - prizes - pots, sales),
    }


def _by_game(request: ReportRequest, margins: Margins, names: dict[Line, str]) -> Table:
    sales, prizes, pots = margins.sales, margins.prizes, margins.into_pots
    kept = {line: sales[line] - prizes[line] - pots[line] for line in {*sales, *prizes, *pots}}
    rows: list[list[Cell]] = [
        [
            names.get(line, line[1]),
            *(
                worked_out(request, cents[line], game=line_code(line, "game"))
                for cents in (sales, prizes, pots, kept)
            ),
            ratio_bp(kept[line], sales[line]),
        ]
        for line in sorted(kept, key=lambda line: (-kept[line], line))
        if sales[line] or prizes[line] or pots[line]
    ]
    totals = _totals(request, sales.total(), prizes.total(), pots.total())
    return Table(
        "by-game",
        "By game",
        [text("game", "Game"), *AMOUNTS, percent("of_sales_bp", "Of sales")],
        rows,
        totals,
    )


@report(
    "margins",
    "Game margins",
    "What each game brings in, against what it pays out.",
    group="Games and pots",
    place=1,
    icon="grid",
    filters=[SESSION_TYPE, SESSION],
)
def game_margins(request: ReportRequest) -> Result:
    margins, names = margins_of(movements(transfers_asked(request))), line_names(request)
    games, products = _by_game(request, margins, names), by_product(request, margins, names)
    losing = sum(cents < 0 for cents in games.values("margin_cents"))
    chart = {"Margin": games.values("margin_cents")}
    return Result(
        [games, products],
        stats=[
            Stat("sales_cents", "Sales", products.totals["sales_cents"]),
            Stat(
                "prizes_cents",
                "Prizes",
                products.totals["prizes_cents"],
                note="With what went into pots",
            ),
            Stat("margin_cents", "Margin", games.totals["margin_cents"]),
            Stat(
                "lines_at_a_loss", "Lines at a loss", losing, "count", tone="warn" if losing else ""
            ),
        ],
        charts=[Chart("Margin by game", games.values("game"), chart, "ranked")],
        notes=METHOD,
    )
