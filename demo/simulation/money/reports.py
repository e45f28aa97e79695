"""This module pairs the reports of the other money, and each month's, with the tally."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

from accounting.exports.selectors import journals_of
from accounting.statements.rules.ways import LINE_NAMES
from accounting.statements.selectors.statements import months_between, statement_of
from demo.simulation.money.diary import by_kind
from demo.simulation.money.statement import TalliedMonth, wins_of
from demo.simulation.pairs import Pair, column, headlines, named
from demo.simulation.tally import Tally
from ledger.accounts import kind_of, sign_of
from ledger.models import Transfer
from ledger.selectors import of_kind
from reports.framework.running import result_of
from reports.selectors.names import product_names
from sessions.models import BingoSession, Charity
from sessions.selectors.charities import duty_of, month_of

DEAL_KEYS = ("sold", "sales_cents", "winners_cents", "event_prizes_cents", "into_pots_cents")
# Each game has its line of the statement, and the kinds of account of its sales and its own prizes.
GAMES = {
    "Bingo": ("bingo_win", "sales", ("prizes", "share_rounding")),
    "Break-opens": ("break_open_win", "break_open_sales", ("break_open_prizes",)),
    "Raffles": ("raffle_win", "raffle_sales", ("raffle_prizes",)),
}


def _lines_of_trade(tally: Tally, first: date, last: date) -> Iterator[Pair]:
    money, sums = tally.money, by_kind(tally.money.diary.pages)
    goods = result_of("goods", first, last)
    sold = named(of_kind(tally.books, "goods"), product_names())
    yield Pair("The goods report", column(goods.table("by-product"), "net_sales_cents"), sold)
    tallied = {"goods_cents": sums["goods"], "tax_cents": money.tax_taken_cents}
    yield Pair("The goods report's totals", headlines(goods, tallied), tallied)
    deals = result_of("deals", first, last)
    for key in (*DEAL_KEYS, "win_cents"):
        tallied = {deal: figures[key] for deal, figures in money.deals.items()}
        reported = column(deals.table("break-opens-by-deal"), key)
        yield Pair(f"The deals report's {key}", reported, tallied, key != "sold")
    tallied = {
        "expenses_cents": sums["expenses"] + sums["running_costs"],
        "other_income_cents": sums["other_income"],
    }
    yield Pair(
        "The expenses report", headlines(result_of("expenses", first, last), tallied), tallied
    )


def debits_by_day(tally: Tally) -> Counter[str]:
    """Return each kind of account's debits less its credits, under a day and its name."""
    debits: Counter[str] = Counter()
    for page in tally.money.diary.pages:
        for kind, cents in by_kind([page]).items():
            debits[f"{page.day} {kind}"] += cents * sign_of(kind)
    return debits


def _journals(tally: Tally, first: date, last: date) -> Iterator[Pair]:
    table = result_of("journal", first, last).table("journal")
    reported: Counter[str] = Counter()
    keys = ("business_date", "account", "debit_cents", "credit_cents")
    for day, account, debit, credit in zip(*map(table.values, keys), strict=True):
        reported[f"{day} {kind_of(account)}"] += (debit or 0) - (credit or 0)
    yield Pair("The journal", reported, debits_by_day(tally))
    exported: Counter[str] = Counter()
    for journal in journals_of(first, last):
        for account, cents in journal.debits.items():
            exported[f"{journal.day} {kind_of(account)}"] += cents
    yield Pair("The bookkeeper's files", exported, debits_by_day(tally))


def whole_months(tally: Tally) -> Iterator[TalliedMonth]:
    """Yield each month of which the tally has seen all that there is so far."""
    played = BingoSession.objects.filter(id__in=[each.id for each in tally.sessions])
    charities = {each.id: duty.charity_id for each in played if (duty := duty_of(each))}
    pages, unseen = tally.money.diary.pages, BingoSession.objects.exclude(id__in=charities)
    for first in months_between(tally.sessions[0].business_date, tally.tonight.business_date):
        booked = Transfer.objects.filter(business_date__range=month_of(first))
        if not booked.filter(session_id__in=unseen.values("id")).exists():
            yield TalliedMonth(first, pages, charities)


def _statement(month: TalliedMonth) -> Iterator[Pair]:
    name, dates, statement = (
        f"{month.first:%B %Y}",
        month_of(month.first),
        statement_of(month.first),
    )
    lines = {line.code: line.amount_cents for line in statement.lines}
    yield Pair(f"{name}'s statement", lines, month.lines)
    owed = {debt.account: debt.amount_cents for debt in statement.owed}
    yield Pair(f"What {name} owes", owed, month.owed)
    names = dict(Charity.objects.values_list("id", "name"))
    for report in ("charities", "statement", "ontario-monthly"):
        table = result_of(report, *dates).table("shares")
        for key, tallied in (
            ("sessions", month.worked),
            ("share_cents", month.shares),
            ("shortages_cents", {key: -cents for key, cents in month.shortages.items()}),
        ):
            what = f"{name}'s {key} in the {report} report"
            yield Pair(what, column(table, key), named(tallied, names), key != "sessions")


def _period(months: Sequence[TalliedMonth]) -> Iterator[Pair]:
    """Pair the statement of all these months together, as of a quarter or a year."""
    result = result_of("statement", months[0].first, month_of(months[-1].first)[1])
    lines: Counter[str] = Counter()
    shares: Counter[int] = Counter()
    for month in months:
        lines.update(month.lines)
        shares.update(month.shares)
    reported = column(result.table("lines"), "amount_cents")
    yield Pair("The months' statement", reported, named(lines, LINE_NAMES))
    names = dict(Charity.objects.values_list("id", "name"))
    reported = column(result.table("shares"), "share_cents")
    yield Pair("The months' shares", reported, named(shares, names))


def _games(tally: Tally, month: TalliedMonth) -> dict[str, Counter[str]]:
    """Return the figures of Ontario's reports, by key and game."""
    pots, figures = tally.money.ticket_pots, {}
    won: Counter[str] = Counter()
    for session in tally.sessions:
        if session.business_date.replace(day=1) == month.first:
            for code, cents in session.board.pots_won.items():
                won[pots.get(code, "Bingo")] += cents
    figures["pots_change_cents"] = change = Counter[str]()
    for page in month.pages:
        for kind in ("pot", "seed"):
            for code, cents in of_kind(page.books, kind).items():
                change[pots.get(code, "Bingo")] += cents
    figures |= {key: Counter() for key in ("sales_cents", "prizes_awarded_cents", "win_cents")}
    for game, (line, sales, prizes) in GAMES.items():
        figures["sales_cents"][game] = month.sums[sales]
        figures["prizes_awarded_cents"][game] = won[game] + sum(month.sums[k] for k in prizes)
        figures["win_cents"][game] = month.lines[line]
    return figures


def _ontario(tally: Tally, month: TalliedMonth) -> Iterator[Pair]:
    name, dates = f"{month.first:%B %Y}", month_of(month.first)
    monthly, events = result_of("ontario-monthly", *dates), result_of("ontario-events", *dates)
    for key, tallied in _games(tally, month).items():
        yield Pair(f"{name}'s {key}, by game", column(monthly.table("games"), key), tallied)
        if key != "win_cents":  # The safe's differences belong to no event.
            reported = column(events.table("games"), key, "game")
            yield Pair(f"{name}'s {key}, over its events", reported, tallied)
    deposits = {
        str(day): c for day, c in tally.money.deposits.items() if day.replace(day=1) == month.first
    }
    yield Pair(f"{name}'s deposits", column(monthly.table("deposits"), "amount_cents"), deposits)
    table, sessions = events.table("events"), BingoSession.objects.filter(id__in=month.sessions)
    order = {str(place): each.id for place, each in enumerate(sessions)}
    wins = {key: sum(wins_of(month.of(key), month.short[key]).values()) for key in month.sessions}
    spent = {key: month.of(key)["expenses"] for key in month.sessions}
    for key, of in (("win", wins), ("shortage", month.short), ("out_of_pocket", spent)):
        reported = Counter({str(place): c for place, c in enumerate(table.values(f"{key}_cents"))})
        yield Pair(f"{name}'s {key}, by event", reported, {at: of[i] for at, i in order.items()})


def money_reports_beside(tally: Tally) -> Iterator[Pair]:
    if not tally.sessions:
        return
    first, last = tally.sessions[0].business_date, tally.tonight.business_date
    yield from _lines_of_trade(tally, first, last)
    yield from _journals(tally, first, last)
    months = list(whole_months(tally))
    for month in months:
        yield from _statement(month)
        yield from _ontario(tally, month)
    if len(months) > 1:
        yield from _period(months)
