from collections import Counter, defaultdict
from datetime import date, timedelta
from typing import Any

from ledger import accounts
from ledger.selectors import of_kind
from progressives.models import PotPlay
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
    Cell,
    Chart,
    Link,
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
from reports.framework.results import line_charts, value_of
from reports.rules.margins import INTO_POTS
from reports.selectors.accounts import balances_at
from reports.selectors.books import NO_SESSION
from reports.selectors.links import brought_forward, negated, opening
from reports.selectors.names import POT, pot_names
from sessions.models import BingoSession
from turbo import rules as turbo

# Each is what it did to the pot, so that rows add across.
CHANGES = {
    ENTERED: "Entered",
    ADDED: "Added",
    GUARANTEE: "Guarantee",
    WON: "Won",
    FROM_SEED: "From seed",
}


def _opened(
    wanted: ReportRequest, change: Counter[str], account: str, **filters: Any
) -> list[Cell]:
    return [opening(wanted, change[kind], account, against=kind, **filters) for kind in CHANGES]


def _history(
    wanted: ReportRequest, changes: Changes, pots: dict[str, str], opened: Counter[str]
) -> Table:
    ids = [0, *{session_id for _, session_id, _ in changes if session_id}]
    sessions = dict(BingoSession.objects.filter(id__in=ids).values_list("id", "name"))
    order = {key: place for place, key in enumerate(sessions)}
    plays = PotPlay.objects.filter(session__in=ids).exclude(pot__settings__won_by="lucky_number")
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
        moved = _opened(wanted, change, account, first=on, last=on, session_id=key or NO_SESSION)
        pot = names.get((key, code), pots[code])
        rows.append([on, name, pot, counts.get((key, code)) or None, *moved, running[account]])
    columns = [day("Business date"), text("Session"), text("Pot"), count("Count", summed=False)]
    return Table(
        "History", [*columns, *map(money, CHANGES.values()), money("Pot after", summed=False)], rows
    )


def _figures(
    wanted: ReportRequest, which: str, change: Counter[str], start: int, seed: int
) -> list[Cell]:
    """`which` is ":code", or nothing for every pot."""
    return [
        brought_forward(wanted, start, f"pot{which}"),
        *_opened(wanted, change, f"pot{which}"),
        opening(wanted, start + change.total(), f"pot{which}"),
        opening(wanted, seed - change[FROM_SEED], f"seed{which}"),
    ]


def _summary(
    wanted: ReportRequest, changes: Changes, pots: dict[str, str], opened: Counter[str]
) -> Table:
    by_pot: defaultdict[str, Counter[str]] = defaultdict(Counter)
    whole: Counter[str] = Counter()
    for (_, _, code), change in changes.items():
        by_pot[code].update(change)
        whole.update(change)
    starts, seeds = of_kind(opened, "pot"), of_kind(opened, "seed")
    rows: list[list[Cell]] = []
    for code, name in pots.items():
        sheet = f"/pots/{code}/sheet/?from={wanted.first}&to={wanted.last}"
        pot = wanted.link(name, "turbo") if code == turbo.CODE else Link(name, sheet)
        rows.append([pot, *_figures(wanted, f":{code}", by_pot[code], starts[code], seeds[code])])
    labels = ("At the start", *CHANGES.values(), "At the end", "Seed at the end")
    sums = _figures(wanted, _which(wanted), whole, starts.total(), seeds.total())
    totals = dict(zip(labels, sums, strict=True))
    columns = [text("Pot"), *map(money, labels)]
    return Table("By pot", columns, rows, totals, empty="There are no pots.")


def _which(wanted: ReportRequest) -> str:
    return f":{wanted['pot']}" if wanted["pot"] else ""


def _wins(history: Table, summary: Table) -> Table:
    place = [column.label for column in history.columns].index("Won")
    rows = [[*row[:4], negated(row[place])] for row in history.rows if value_of(row[place])]
    totals = {"Prize": negated(summary.totals["Won"])}
    columns = [*history.columns[:4], money("Prize")]
    return Table("Wins", columns, rows, totals, empty="No pot was won.")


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
def pot_histories(wanted: ReportRequest) -> Result:
    pots = {code: name for code, name in pot_names(wanted).items() if wanted["pot"] in ("", code)}
    held = [name(code) for code in pots for name in (accounts.pot, accounts.seed)]
    opened = balances_at(wanted.first - timedelta(days=1), held)
    changes = pot_changes(pots, *wanted.dates, "business_date", "session_id")
    summary, history = (
        _summary(wanted, changes, pots, opened),
        _history(wanted, changes, pots, opened),
    )
    history = history.with_totals({label: summary.totals[label] for label in CHANGES.values()})
    wins, put_in = _wins(history, summary), summary.total("Added") + summary.total("Guarantee")
    costs = (f"{kind}{_which(wanted)}" for kind in INTO_POTS)
    return Result(
        [summary, wins, history],
        stats=[
            Stat("Put into pots", opening(wanted, put_in, *costs), note="With guarantees"),
            Stat("Won", wins.totals["Prize"], note=f"Wins: {len(wins.rows)}"),
            Stat("Pots at the end", summary.totals["At the end"]),
            Stat("Seeds at the end", summary.totals["Seed at the end"]),
        ],
        charts=_charts(changes, pots, opened),
        notes=[
            "Rows add across. Entered is a pot's opening figure. From seed is below zero where "
            "money went into the seed.",
            "Only Added and Guarantee are costs. What is won is paid from the pot.",
        ],
    )
