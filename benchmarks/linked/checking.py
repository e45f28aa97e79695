"""This module reads what each hall holds, and compares it with the tally and with every other."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import combinations
from typing import Any, NamedTuple

from benchmarks.linked.halls import Link, LinkedHall, until
from benchmarks.linked.playing import Game
from benchmarks.linked.scripts import HOST, LEFT_OUT
from benchmarks.linked.tally import COLUMNS, Outcome, Tally
from benchmarks.rig.bench import Fault

TALLY = "the tally"


class Disagreement(NamedTuple):
    kind: str  # It is about `records`, `winners` or `settlement`.
    words: str


def _between(kind: str, what: str, views: Mapping[Any, Any]) -> Iterator[Disagreement]:
    for (one, its), (other, theirs) in combinations(views.items(), 2):
        if its != theirs:
            yield Disagreement(kind, f"{what}: {one} has {its}, and {other} has {theirs}")


def of_game(game: Game, due: Outcome) -> Iterator[Disagreement]:
    link, script = game.link, game.script
    records = link.each(game.calls)
    for hall, (least, most) in due.records.items():
        record = records[hall]
        if record != most[: max(len(record), len(least))]:
            yield Disagreement("records", f"Hall {hall} has {record}, and the tally has {most}")
    for one, other in combinations(script.stayers, 2):
        if any(its != theirs for its, theirs in zip(records[one], records[other], strict=False)):
            yield Disagreement("records", f"Halls {one} and {other} have different balls")

    left_out = script.loss.hall if script.loss and script.loss.how in LEFT_OUT else None
    results = link.each(lambda hall: _result(game, hall), set(link.halls) - {left_out})
    yield from _between("winners", "The result", {TALLY: due.result, **results})
    for hall, paid in link.each(lambda hall: _paid(game, hall)).items():
        yield from _between("winners", "Paid for each face", {TALLY: due.paid[hall], hall: paid})


def _result(game: Game, hall: LinkedHall) -> object:
    state = game.state(hall)
    if state["in_doubt"] or not (result := state["result"]):
        return None
    wins = [(w["hall"], w["cards"], w["main_cents"], w["pot_cents"]) for w in result["wins"]]
    return result["call"], result["pot_won"], sorted(wins)


def _paid(game: Game, hall: LinkedHall) -> dict[int, int]:
    """Add up each face's slips. One that is owed counts too, since it could still be paid."""
    paid: Counter[int] = Counter()
    for slip in game.slips(hall):
        if slip["status"] != "cancelled":
            paid[slip["faces"][0]] += slip["amount_cents"]
    return dict(paid)


def books_of(link: Link) -> dict[int, Any]:
    return link.each(lambda hall: hall.get(f"{hall.link}books/"))


def of_ledgers(link: Link, due: Outcome) -> Iterator[Disagreement]:
    """Compare the pot, and each member's account as its own ledger and the host's have it."""
    books = books_of(link)
    pots = {hall: each["pot"]["cents"] for hall, each in books.items()}
    yield from _between("settlement", "The pot", {TALLY: due.pot_cents, **pots})
    at_host = {account["hall"]: account["balance_cents"] for account in books[HOST]["accounts"]}
    for hall in (member.number for member in link.members):
        own = sum(account["balance_cents"] for account in books[hall]["accounts"])
        views = {TALLY: due.settles[hall], hall: own, HOST: -at_host.get(hall, 0)}
        yield from _between("settlement", f"Hall {hall}'s account", views)


def of_statements(link: Link, tally: Tally) -> Iterator[Disagreement]:
    """Compare the sum of the statements in each hall, and ask whether each ledger bears it out."""
    books = books_of(link)
    for hall in link.halls:
        line = tally.statement.get(hall, Counter())
        views: dict[object, list[int]] = {TALLY: [*(line[c] for c in COLUMNS), tally.settles(hall)]}
        for reader, each in books.items():
            rows = [row for s in each["statements"] for row in s["halls"] if row["hall"] == hall]
            views[reader] = [sum(row[c] for row in rows) for c in (*COLUMNS, "settles_cents")]
            if reader in (HOST, hall) and any(row["check"] != "agrees" for row in rows):
                yield Disagreement("settlement", f"Hall {reader} has no agreement from {hall}")
        yield from _between("settlement", f"Hall {hall}'s statement", views)


def once_settled(look: Callable[[], Iterable[Disagreement]]) -> list[Disagreement]:
    """Return the disagreements that outlast the messages which are still on their way."""
    with suppress(Fault):
        until("the halls to agree", lambda: not any(True for _ in look()))
        return []
    return list(look())
