"""This report shows how each pot grew and when it was won."""

from collections import Counter, defaultdict
from datetime import date, timedelta
from typing import Any

from ledger import accounts
from ledger.selectors import of_kind
from progressives.models import PotPlay
from progressives.rules.mechanisms.winning import WAYS_OF_WINNING
from progressives.selectors.history import (
    ADDED,
    ENTERED,
    FROM_SEED,
    GUARANTEE,
    WON,
    Changes,
    pot_changes,
)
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
    money,
    report,
    text,
)
from reports.framework.results import line_charts, value_of
from reports.rules.margins import INTO_POTS
from reports.selectors.accounts import balances_at
from reports.selectors.books import NO_SESSION
from reports.selectors.links import brought_forward, negated, opening
from reports.selectors.names import POT, pot_names
from sessions.models import BingoSession

# Each kind of change has a column, signed by what it did to the pot so that rows add across.
CHANGES = {
    ENTERED: money("entered_cents", "Entered"),
    ADDED: money("added_cents", "Added"),
    GUARANTEE: money("guarantee_cents", "Guarantee"),
    WON: money("won_cents", "Won"),
    FROM_SEED: money("from_seed_cents", "From seed"),
}


def _opened(
    request: ReportRequest, change: Counter[str], account: str, **filters: Any
) -> list[Cell]:
    """Return a linked cell for each kind of change."""
    return [opening(request, change[kind], account, against=kind, **filters) for kind in CHANGES]


def _history(
    request: ReportRequest, changes: Changes, pots: dict[str, str], opened: Counter[str]
) -> Table:
    # Django skips a query on an empty list. Id 0 keeps the number of queries the same.
    ids = [0, *{session_id for _, session_id, _ in changes if session_id}]
    sessions = dict(BingoSession.objects.filter(id__in=ids).values_list("id", "name"))
    order = {key: place for place, key in enumerate(sessions)}
    lucky = WAYS_OF_WINNING.keys_where(lambda way: way.lucky)
    plays = PotPlay.objects.filter(session__in=ids).exclude(pot__settings__won_by__in=lucky)
    played_at = plays.values_list("session_id", "pot__code", "count")
    counts: dict[Any, int] = {(session, code): played for session, code, played in played_at}
    copies = PotPlay.objects.filter(session__in=ids)
    played_as = copies.values_list("session_id", "pot__code", "frozen_settings__name")
    names: dict[Any, str] = {(session, code): str(name) for session, code, name in played_as}
    rows: list[list[Cell]] = []
    running = opened.copy()
    for on, key, code in sorted(changes, key=lambda s: (s[0], order.get(s[1] or 0, -1), s[2])):
        change, account = changes[on, key, code], accounts.pot(code)
        running[account] += change.total()
        name = sessions.get(key or NO_SESSION, "By a manager")
        moved = _opened(request, change, account, first=on, last=on, session_id=key or NO_SESSION)
        pot = names.get((key, code), pots[code])
        rows.append([on, name, pot, counts.get((key, code)) or None, *moved, running[account]])
    columns = [
        *WHEN,
        text("pot", "Pot"),
        count("count", "Count", summed=False),
    ]
    return Table(
        "history",
        "History",
        [*columns, *CHANGES.values(), money("pot_after_cents", "Pot after", summed=False)],
        rows,
    )


def _figures(
    request: ReportRequest, which: str, change: Counter[str], start: int, seed: int
) -> list[Cell]:
    """Return one row of the summary. `which` is ":code" for one pot, or "" for every pot."""
    return [
        brought_forward(request, start, f"pot{which}"),
        *_opened(request, change, f"pot{which}"),
        opening(request, start + change.total(), f"pot{which}"),
        opening(request, seed - change[FROM_SEED], f"seed{which}"),
    ]


def _summary(
    request: ReportRequest, changes: Changes, pots: dict[str, str], opened: Counter[str]
) -> Table:
    by_pot: defaultdict[str, Counter[str]] = defaultdict(Counter)
    whole: Counter[str] = Counter()
    for (_, _, code), change in changes.items():
        by_pot[code].update(change)
        whole.update(change)
    starts, seeds = of_kind(opened, "pot"), of_kind(opened, "seed")
    rows: list[list[Cell]] = []
    for code, name in pots.items():
        sheet = f"/pots/{code}/sheet/?from={request.first}&to={request.last}"
        pot = Link(name, sheet)
        rows.append([pot, *_figures(request, f":{code}", by_pot[code], starts[code], seeds[code])])
    amounts = [
        money("at_the_start_cents", "At the start"),
        *CHANGES.values(),
        money("at_the_end_cents", "At the end"),
        money("seed_at_the_end_cents", "Seed at the end"),
    ]
    sums = _figures(request, _which(request), whole, starts.total(), seeds.total())
    totals = by_key(amounts, sums)
    columns = [text("pot", "Pot"), *amounts]
    return Table("by-pot", "By pot", columns, rows, totals, empty="There are no pots.")


def _which(request: ReportRequest) -> str:
    return f":{request['pot']}" if request["pot"] else ""


def _wins(history: Table, summary: Table) -> Table:
    place = history.place_of("won_cents")
    rows = [[*row[:4], negated(row[place])] for row in history.rows if value_of(row[place])]
    totals = {"prize_cents": negated(summary.totals["won_cents"])}
    columns = [*history.columns[:4], money("prize_cents", "Prize")]
    return Table("wins", "Wins", columns, rows, totals, empty="No pot was won.")


def _charts(changes: Changes, pots: dict[str, str], opened: Counter[str]) -> list[Chart]:
    daily: defaultdict[date, Counter[str]] = defaultdict(Counter)
    for (on, _, code), change in changes.items():
        daily[on][code] += change.total()
    days, series = sorted(daily), {}
    for code, name in pots.items():
        balance = opened[accounts.pot(code)]
        series[name] = [balance := balance + daily[on][code] for on in days]
    return line_charts("Each pot at the end of the day", days, series)


@report(
    "pots",
    "Pot histories",
    "How each pot grew, when it was won, and where it stands.",
    group="Games and pots",
    place=2,
    icon="coin",
    filters=[POT],
)
def pot_histories(request: ReportRequest) -> Result:
    pots = {code: name for code, name in pot_names(request).items() if request["pot"] in ("", code)}
    held = [name(code) for code in pots for name in (accounts.pot, accounts.seed)]
    opened = balances_at(request.first - timedelta(days=1), held)
    changes = pot_changes(pots, *request.dates, "business_date", "session_id")
    summary, history = (
        _summary(request, changes, pots, opened),
        _history(request, changes, pots, opened),
    )
    history = history.with_totals({each.key: summary.totals[each.key] for each in CHANGES.values()})
    wins, put_in = (
        _wins(history, summary),
        summary.total("added_cents") + summary.total("guarantee_cents"),
    )
    costs = (
        f"{kind}{_which(request)}" for kind in (*INTO_POTS, "break_open_pots", "raffle_pot_funding")
    )
    return Result(
        [summary, wins, history],
        stats=[
            Stat(
                "put_into_pots_cents",
                "Put into pots",
                opening(request, put_in, *costs),
                note="With guarantees",
            ),
            Stat("won_cents", "Won", wins.totals["prize_cents"], note=f"Wins: {len(wins.rows)}"),
            Stat("pots_at_the_end_cents", "Pots at the end", summary.totals["at_the_end_cents"]),
            Stat(
                "seeds_at_the_end_cents",
                "Seeds at the end",
                summary.totals["seed_at_the_end_cents"],
            ),
        ],
        charts=_charts(changes, pots, opened),
        notes=[
            "Rows add across. Entered is a pot's opening figure. From seed is below zero where "
            "money went into the seed.",
            "Only Added and Guarantee are costs. What is won is paid from the pot.",
        ],
    )
