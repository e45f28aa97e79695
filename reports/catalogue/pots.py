from collections import Counter, defaultdict
from datetime import date, timedelta
from typing import Any

from django.db.models import Sum

from ledger import accounts
from ledger.models import Transfer
from progressives.models import PotPlay
from reports.framework import (
    Ask,
    Cell,
    Chart,
    Link,
    Result,
    Stat,
    Table,
    count,
    day,
    money,
    report,
    text,
)
from reports.selectors.accounts import balances_at, touching
from reports.selectors.links import opening
from reports.selectors.names import POT, pot_names
from sessions.models import BingoSession
from turbo import rules as turbo

# By the other account of a pot's transfer. Each is what it did to the pot, so that rows add across.
CHANGES = {
    "opening": "Entered",
    "pot_funding": "Added",
    "guarantees": "Guarantee",
    "prizes_owed": "Won",
    "seed": "From seed",
}
Sitting = tuple[date, int | None, str]
MOST_LINES = 6


def _changes(ask: Ask, codes: list[str]) -> dict[Sitting, Counter[str]]:
    transfers = Transfer.objects.filter(
        touching(map(accounts.pot, codes)), business_date__range=ask.dates
    )
    sums = transfers.values_list("business_date", "session_id", "debit", "credit")
    changes: dict[Sitting, Counter[str]] = defaultdict(Counter)
    for on, session_id, debit, credit, cents in sums.annotate(Sum("amount_cents")):
        into = accounts.kind_of(credit) == "pot"
        pot, other = (credit, debit) if into else (debit, credit)
        sitting = (on, session_id, pot.partition(":")[2])
        changes[sitting][accounts.kind_of(other)] += cents if into else -cents
    return changes


def _history(
    ask: Ask, changes: dict[Sitting, Counter[str]], pots: dict[str, str], opened: Counter[str]
) -> Table:
    ids = [0, *{session_id for _, session_id, _ in changes if session_id}]
    sessions = dict(BingoSession.objects.filter(id__in=ids).values_list("id", "name"))
    order = {key: place for place, key in enumerate(sessions)}
    plays = PotPlay.objects.filter(session__in=ids).exclude(pot__settings__won_by="lucky_number")
    played_at = plays.values_list("session_id", "pot__code", "count")
    counts: dict[Any, int] = {(session, code): played for session, code, played in played_at}
    rows: list[list[Cell]] = []
    running = opened.copy()
    for on, key, code in sorted(changes, key=lambda s: (s[0], order.get(s[1] or 0, -1), s[2])):
        change = changes[on, key, code]
        running[accounts.pot(code)] += change.total()
        where: list[Cell] = [
            on,
            sessions.get(key or 0, "By a manager"),
            pots[code],
            counts.get((key, code)) or None,
        ]
        rows.append([*where, *(change[kind] for kind in CHANGES), running[accounts.pot(code)]])
    columns = [day("Business date"), text("Session"), text("Pot"), count("Count", summed=False)]
    return Table(
        "History", [*columns, *map(money, CHANGES.values()), money("Pot after", summed=False)], rows
    )


def _summary_row(
    ask: Ask, code: str, name: str, change: Counter[str], start: int, seed: int
) -> list[Cell]:
    sheet = f"/pots/{code}/sheet/?from={ask.first}&to={ask.last}"
    return [
        ask.link(name, "turbo") if code == turbo.CODE else Link(name, sheet),
        start,
        change["opening"],
        opening(ask, change["pot_funding"], accounts.pot_funding(code)),
        opening(ask, change["guarantees"], accounts.guarantees(code)),
        opening(ask, change["prizes_owed"], accounts.pot(code), step="won"),
        change["seed"],
        opening(ask, start + change.total(), accounts.pot(code)),
        opening(ask, seed - change["seed"], accounts.seed(code)),
    ]


def _linked_totals(ask: Ask, summary: Table) -> dict[str, Cell]:
    kinds = {"Added": "pot_funding", "Guarantee": "guarantees", "At the end": "pot"}
    kinds |= {"Seed at the end": "seed"}
    links = {label: opening(ask, summary.total(label), kind) for label, kind in kinds.items()}
    return {**links, "Won": opening(ask, summary.total("Won"), "pot", step="won")}


def _chart(
    changes: dict[Sitting, Counter[str]], pots: dict[str, str], opened: Counter[str]
) -> Chart:
    daily: defaultdict[date, Counter[str]] = defaultdict(Counter)
    for (on, _, code), change in changes.items():
        daily[on][code] += change.total()
    days, series = sorted(daily), {}
    for code, name in list(pots.items())[:MOST_LINES]:
        balance = opened[accounts.pot(code)]
        series[name] = [balance := balance + daily[on][code] for on in days]
    return Chart("Each pot at the end of the day", days, series, "lines")


@report(
    "pots",
    "Pot histories",
    "How each pot grew, when it was won, and where it stands.",
    group="Games and pots",
    place=2,
    icon="coin",
    filters=[POT],
)
def pot_histories(ask: Ask) -> Result:
    pots = {code: name for code, name in pot_names().items() if ask["pot"] in ("", code)}
    held = [name(code) for code in pots for name in (accounts.pot, accounts.seed)]
    opened, changes = balances_at(ask.first - timedelta(days=1), held), _changes(ask, list(pots))
    by_pot: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (_, _, code), change in changes.items():
        by_pot[code].update(change)
    rows = [
        _summary_row(ask, c, name, by_pot[c], opened[accounts.pot(c)], opened[accounts.seed(c)])
        for c, name in pots.items()
    ]
    amounts = ("At the start", *CHANGES.values(), "At the end", "Seed at the end")
    summary = Table("By pot", [text("Pot"), *map(money, amounts)], rows, empty="There are no pots.")
    if not ask["pot"]:
        summary.totals = {**summary.totals, **_linked_totals(ask, summary)}
    history = _history(ask, changes, pots, opened)
    won = zip(history.rows, history.values("Won"), strict=True)
    wins = [[*row[:4], -cents] for row, cents in won if cents]
    return Result(
        [
            summary,
            Table("Wins", [*history.columns[:4], money("Prize")], wins, empty="No pot was won."),
            history,
        ],
        stats=[
            Stat(
                "Put into pots",
                summary.total("Added") + summary.total("Guarantee"),
                note="With guarantees",
            ),
            Stat("Won", -summary.total("Won"), note=f"Wins: {len(wins)}"),
            Stat("Pots at the end", summary.totals["At the end"]),
            Stat("Seeds at the end", summary.totals["Seed at the end"]),
        ],
        charts=[_chart(changes, pots, opened)],
        notes=[
            "Rows add across. Entered is a pot's opening figure. From seed is below zero where "
            "money went into the seed.",
            "Only Added and Guarantee are costs. What is won is paid from the pot.",
        ],
    )
