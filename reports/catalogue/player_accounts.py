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
    day,
    money,
    report,
    serial,
)
from reports.selectors.accounts import balances_at
from reports.selectors.books import transfers_asked
from reports.selectors.devices import FLOWS, flows_by
from reports.selectors.links import brought_forward, opening

COLUMNS = [money(name) for name in FLOWS]


def _flows(wanted: ReportRequest, cents: Counter[str], account: str, **dates: date) -> list[Cell]:
    return [
        opening(wanted, cents[name], account, event=flow.event, **dates)
        for name, flow in FLOWS.items()
    ]


def _totals(wanted: ReportRequest, flows: Iterable[Counter[str]]) -> dict[str, Cell]:
    whole: Counter[str] = Counter()
    for each in flows:
        whole.update(each)
    return dict(zip(FLOWS, _flows(wanted, whole, "player"), strict=True))


def _by_day(wanted: ReportRequest, held: int) -> Table:
    flows = flows_by(transfers_asked(wanted), day=True)
    rows: list[list[Cell]] = []
    for on, cents in sorted(flows.items()):
        held += cents.total()
        after = opening(wanted, held, "player", first=on, last=on)
        rows.append([on, *_flows(wanted, cents, "player", first=on, last=on), after])
    columns = [day("Business date"), *COLUMNS, money("Balances after", summed=False)]
    totals = _totals(wanted, flows.values()) | {"Balances after": opening(wanted, held, "player")}
    return Table("By day", columns, rows, totals, empty="No account was used.")


def _by_account(wanted: ReportRequest, before: Counter[str], days: Table) -> Table:
    flows = flows_by(transfers_asked(wanted), day=False)
    held = {name for name, cents in before.items() if cents}
    names = sorted((int(each.partition(":")[2]), each) for each in {*flows, *held})
    rows: list[list[Cell]] = []
    for number, name in names[wanted.window("By account", len(names))]:
        cents, start = flows.get(name, Counter()), brought_forward(wanted, before[name], name)
        after = opening(wanted, before[name] + cents.total(), name)
        rows.append([number, start, *_flows(wanted, cents, name), after])
    columns = [serial("Account"), money("Brought forward"), *COLUMNS, money("Balance")]
    totals = _totals(wanted, flows.values()) | {
        "Brought forward": brought_forward(wanted, before.total(), "player"),
        "Balance": days.totals["Balances after"],
    }
    empty = "No account was used, or holds money."
    return Table("By account", columns, rows, totals, empty=empty, row_count=len(names))


@report(
    "player-accounts",
    "Player accounts",
    "Deposits, purchases, winnings, instant games and cash-outs, and the balances still owed.",
    group="Players",
    place=10,
    icon="device",
    heavy=True,
)
def player_accounts(wanted: ReportRequest) -> Result:
    before = balances_at(wanted.first - timedelta(days=1), ["player"])
    days = _by_day(wanted, before.total())
    accounts = _by_account(wanted, before, days)
    agrees = accounts.total("Balance") == balances_at(wanted.last, ["player"]).total()
    series = {
        "Deposits": days.values("Deposits"),
        "Winnings": days.values("Winnings"),
        "Cashed out": [-cents for cents in days.values("Cashed out")],
    }
    return Result(
        [days, accounts],
        stats=[
            *(Stat(name, accounts.totals[name]) for name in ("Brought forward", *FLOWS)),
            Stat(
                "Balances owed",
                accounts.totals["Balance"],
                note="Agrees with the ledger" if agrees else "DOES NOT AGREE WITH THE LEDGER",
                tone="good" if agrees else "bad",
            ),
        ],
        charts=[Chart("Into and out of balances", days.values("Business date"), series)],
        notes=[
            "Rows add across: what lowers a balance is below zero. Purchases and Turbo cards are "
            "those paid from a balance, less voids and refunds.",
            "A deposit is not a sale. Credits spent on instant games are owed to their supplier. "
            "No report names a player.",
        ],
    )
