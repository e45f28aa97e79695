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

AMOUNTS = ("Sales", "Prizes", "Into pots", "Margin")
METHOD = (
    "A book's net sales are spread evenly over its pages, session by session: an $8.00 book of six "
    "pages brings $1.33 or $1.34 to each. A page that was skipped or abandoned gets none, unless "
    "the product had no other.",
    "A pot costs its game what went into it, guarantees included. Winning it costs nothing more. A "
    "lucky-number pot runs over several games, so it has a line of its own, with its tickets.",
)


def _totals(wanted: ReportRequest, sales: int, prizes: int, pots: int) -> dict[str, Cell]:
    return {
        "Sales": opening(wanted, sales, "sales"),
        "Prizes": opening(wanted, prizes, "prizes", "share_rounding"),
        "Into pots": opening(wanted, pots, *INTO_POTS),
        "Margin": opening(wanted, sales - prizes - pots, "margin"),
        "Of sales": ratio_bp(sales - prizes - pots, sales),
    }


def _by_game(wanted: ReportRequest, margins: Margins, names: dict[Line, str]) -> Table:
    sales, prizes, pots = margins.sales, margins.prizes, margins.into_pots
    kept = {line: sales[line] - prizes[line] - pots[line] for line in {*sales, *prizes, *pots}}
    rows: list[list[Cell]] = [
        [
            names.get(line, line[1]),
            *(
                worked_out(wanted, cents[line], game=line_code(line, "game"))
                for cents in (sales, prizes, pots, kept)
            ),
            ratio_bp(kept[line], sales[line]),
        ]
        for line in sorted(kept, key=lambda line: (-kept[line], line))
        if sales[line] or prizes[line] or pots[line]
    ]
    totals = _totals(wanted, sales.total(), prizes.total(), pots.total())
    return Table("By game", [text("Game"), *map(money, AMOUNTS), percent("Of sales")], rows, totals)


@report(
    "margins",
    "Game margins",
    "What each game brings in, against what it pays out.",
    group="Games and pots",
    place=1,
    icon="grid",
    filters=[SESSION_TYPE, SESSION],
)
def game_margins(wanted: ReportRequest) -> Result:
    margins, names = margins_of(movements(transfers_asked(wanted))), line_names(wanted)
    games, products = _by_game(wanted, margins, names), by_product(wanted, margins, names)
    losing = sum(cents < 0 for cents in games.values("Margin"))
    chart = {"Margin": games.values("Margin")}
    return Result(
        [games, products],
        stats=[
            Stat("Sales", products.totals["Sales"]),
            Stat("Prizes", products.totals["Prizes"], note="With what went into pots"),
            Stat("Margin", games.totals["Margin"]),
            Stat("Lines at a loss", losing, "count", tone="warn" if losing else ""),
        ],
        charts=[Chart("Margin by game", games.values("Game"), chart, "ranked")],
        notes=METHOD,
    )
