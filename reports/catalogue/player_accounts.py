"""This report shows what went into and out of players' balances."""

from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta

from reports.framework import (
    Cell,
    Chart,
    ReportRequest,
    Result,
    Stat,
    Table,
    by_key,
    day,
    money,
    report,
    serial,
    stats_of,
)
from reports.selectors.accounts import balances_at
from reports.selectors.books import transfers_asked
from reports.selectors.devices import FLOWS, flows_by
from reports.selectors.links import brought_forward, opening

COLUMNS = [money(key, flow.label) for key, flow in FLOWS.items()]


def _flows(request: ReportRequest, cents: Counter[str], account: str, **dates: date) -> list[Cell]:
    return [
        opening(request, cents[key], account, event=flow.event, **dates)
        for key, flow in FLOWS.items()
    ]


def _totals(request: ReportRequest, flows: Iterable[Counter[str]]) -> dict[str, Cell]:
    whole: Counter[str] = Counter()
    for each in flows:
        whole.update(each)
    return by_key(COLUMNS, _flows(request, whole, "player"))


def _by_day(request: ReportRequest, held: int) -> Table:
    flows = flows_by(transfers_asked(request), day=True)
    rows: list[list[Cell]] = []
    for on, cents in sorted(flows.items()):
        held += cents.total()
        after = opening(request, held, "player", first=on, last=on)
        rows.append([on, *_flows(request, cents, "player", first=on, last=on), after])
    columns = [
        day("business_date", "Business date"),
        *COLUMNS,
        money("balances_after_cents", "Balances after", summed=False),
    ]
    totals = _totals(request, flows.values()) | {
        "balances_after_cents": opening(request, held, "player")
    }
    return Table("by-day", "By day", columns, rows, totals, empty="No account was used.")


def _by_account(request: ReportRequest, before: Counter[str], days: Table) -> Table:
    flows = flows_by(transfers_asked(request), day=False)
    held = {name for name, cents in before.items() if cents}
    names = sorted((int(each.partition(":")[2]), each) for each in {*flows, *held})
    rows: list[list[Cell]] = []
    for number, name in names[request.window("by-account", "By account", len(names))]:
        cents, start = flows.get(name, Counter()), brought_forward(request, before[name], name)
        after = opening(request, before[name] + cents.total(), name)
        rows.append([number, start, *_flows(request, cents, name), after])
    columns = [
        serial("account", "Account"),
        money("brought_forward_cents", "Brought forward"),
        *COLUMNS,
        money("balance_cents", "Balance"),
    ]
    totals = _totals(request, flows.values()) | {
        "brought_forward_cents": brought_forward(request, before.total(), "player"),
        "balance_cents": days.totals["balances_after_cents"],
    }
    empty = "No account was used, or holds money."
    return Table(
        "by-account", "By account", columns, rows, totals, empty=empty, row_count=len(names)
    )


@report(
    "player-accounts",
    "Player accounts",
    "Deposits, purchases, winnings, instant games and cash-outs, and the balances still owed.",
    group="Players",
    place=10,
    icon="device",
    heavy=True,
)
def player_accounts(request: ReportRequest) -> Result:
    before = balances_at(request.first - timedelta(days=1), ["player"])
    days = _by_day(request, before.total())
    accounts = _by_account(request, before, days)
    agrees = accounts.total("balance_cents") == balances_at(request.last, ["player"]).total()
    series = {
        "Deposits": days.values("deposits_cents"),
        "Winnings": days.values("winnings_cents"),
        "Cashed out": [-cents for cents in days.values("cashed_out_cents")],
    }
    return Result(
        [days, accounts],
        stats=[
            Stat(
                "brought_forward_cents", "Brought forward", accounts.totals["brought_forward_cents"]
            ),
            *stats_of(COLUMNS, accounts.totals),
            Stat(
                "balances_owed_cents",
                "Balances owed",
                accounts.totals["balance_cents"],
                note="Agrees with the ledger" if agrees else "DOES NOT AGREE WITH THE LEDGER",
                tone="good" if agrees else "bad",
            ),
        ],
        charts=[Chart("Into and out of balances", days.values("business_date"), series)],
        notes=[
            "Rows add across: what lowers a balance is below zero. Purchases and Turbo cards are "
            "those paid from a balance, less voids and refunds.",
            "A deposit is not a sale. Credits spent on instant games are owed to their supplier. "
            "No report names a player.",
        ],
    )
