"""This module pairs what the reports say of the simulated days with what the tally says."""

from collections import Counter
from collections.abc import Iterator

from demo.simulation.pairs import Pair, column, headlines, named
from demo.simulation.tally import Tally
from demo.simulation.turbo import CODE as TURBO
from hall.staff.models import Staff
from ledger.accounts import KINDS, Nature
from ledger.selectors import of_kind
from reports.framework.running import result_of
from reports.selectors.names import pot_names, product_names
from sessions.selectors.schedule import business_date_now


def _totals(tally: Tally) -> dict[str, int]:
    def risen(*kinds: str) -> int:
        return sum(of_kind(tally.books, kind).total() for kind in kinds)

    sales, prizes = risen("sales"), risen("prizes", "pot_funding", "guarantees", "share_rounding")
    other = risen("cash_rounding", "goods", "other_income", "break_open_sales", "raffle_sales")
    other -= risen("over_short", "errors", "expenses", "running_costs")
    other -= risen("break_open_prizes", "break_open_pots", "raffle_prizes", "raffle_pot_funding")
    return {
        "sales_cents": sales,
        "prizes_cents": prizes,
        "other_cents": other,
        "net_cents": sales - prizes + other,
    }


def _takings(tally: Tally) -> Iterator[Pair]:
    dates = tally.sessions[0].business_date, tally.tonight.business_date
    totals, takings = _totals(tally), result_of("takings", *dates)
    for table in map(takings.table, ("by-day", "by-type-of-session", "by-session")):
        summed = {key: sum(table.values(key)) for key in totals}
        yield Pair(f"The takings report, {table.title.lower()}", summed, totals)
    daily: Counter[str] = Counter()
    players: Counter[str] = Counter()
    for session in tally.sessions:
        daily[str(session.business_date)] += session.sales.total()
        players[str(session.business_date)] += session.players
    yield Pair("The takings report's sales", column(takings.table("by-day"), "sales_cents"), daily)
    came = column(result_of("attendance", *dates).table("by-session"), "players")
    yield Pair("The attendance report", came, players, in_cents=False)
    sold = named(of_kind(tally.books, "sales"), product_names())
    yield Pair(
        "The sales report", column(result_of("sales", *dates).tables[0], "net_sales_cents"), sold
    )
    for table in result_of("margins", *dates).tables:
        reported = {key: sum(table.values(key)) for key in ("sales_cents", "margin_cents")}
        tallied = {
            "sales_cents": totals["sales_cents"],
            "margin_cents": totals["sales_cents"] - totals["prizes_cents"],
        }
        yield Pair(f"The margins report, {table.title.lower()}", reported, tallied)
    names = {str(staff.id): staff.name for staff in Staff.objects.all()}
    over = {key: -cents for key, cents in of_kind(tally.books, "over_short").items()}
    people = column(result_of("people", *dates).tables[0], "over_or_short_cents")
    yield Pair("The over and short report", people, named(over, names))


def _debts(tally: Tally) -> Iterator[Pair]:
    first = tally.sessions[0].business_date
    last = max(tally.tonight.business_date, business_date_now())
    pots, names = result_of("pots", first, last), pot_names()
    won: Counter[str] = Counter()
    for session in tally.sessions:
        won.update(session.board.pots_won)
    yield Pair(
        "The pots' wins", column(pots.table("wins"), "prize_cents", "pot"), named(won, names)
    )
    held = {code: pot.balance_cents for code, pot in tally.pots.items()}
    standing = named(held, names)
    yield Pair("The pots report", column(pots.tables[0], "at_the_end_cents"), standing)
    books = tally.opening_books.copy()
    books.update(tally.books)
    kinds = [kind for kind, (nature, _) in KINDS.items() if nature == Nature.LIABILITY]
    owed = {KINDS[kind][1]: of_kind(books, kind).total() for kind in kinds}
    yield Pair(
        "What the hall owes", column(result_of("owed", last, last).tables[0], "amount_cents"), owed
    )


def _devices(tally: Tally) -> Iterator[Pair]:
    dates = tally.sessions[0].business_date, tally.tonight.business_date
    books, flows = tally.books, tally.accounts
    days = result_of("player-accounts", *dates).table("by-day")
    tallied = {**flows, "turbo_cards_cents": -books[f"sales:{TURBO}"]}
    tallied["winnings_cents"] = of_kind(books, "player").total() - sum(tallied.values())
    yield Pair("The accounts report", {key: days.total(key) for key in tallied}, tallied)
    on_devices = books[f"sales:{TURBO}"] - flows["purchases_cents"]
    tallied = {
        "electronic_cents": on_devices,
        "paper_cents": of_kind(books, "sales").total() - on_devices,
    }
    sold = result_of("electronic", *dates).tables[0]
    yield Pair("The electronic report", {key: sold.total(key) for key in tallied}, tallied)
    kinds = {
        "net_sales_cents": "sales",
        "prizes_cents": "prizes",
        "into_the_pot_cents": "pot_funding",
    }
    tallied = {key: books[f"{kind}:{TURBO}"] for key, kind in kinds.items()}
    tallied["into_the_pot_cents"] += books[f"guarantees:{TURBO}"]
    yield Pair("The Turbo report", headlines(result_of("turbo", *dates), kinds), tallied)


def reports_beside(tally: Tally) -> Iterator[Pair]:
    if tally.sessions:
        yield from _takings(tally)
        yield from _debts(tally)
        yield from _devices(tally)
