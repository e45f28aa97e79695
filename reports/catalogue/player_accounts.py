from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta

from reports.framework import Ask, Cell, Chart, Result, Stat, Table, day, money, report, serial
from reports.selectors.accounts import balances_at
from reports.selectors.books import transfers_asked
from reports.selectors.devices import FLOWS, flows_by
from reports.selectors.links import brought_forward, opening

COLUMNS = [money(name) for name in FLOWS]


def _flows(ask: Ask, cents: Counter[str], account: str, **dates: date) -> list[Cell]:
    return [
        opening(ask, cents[name], account, event=flow.event, **dates)
        for name, flow in FLOWS.items()
    ]


def _totals(ask: Ask, flows: Iterable[Counter[str]]) -> dict[str, Cell]:
    whole: Counter[str] = Counter()
    for each in flows:
        whole.update(each)
    return dict(zip(FLOWS, _flows(ask, whole, "player"), strict=True))


def _by_day(ask: Ask, held: int) -> Table:
    flows = flows_by(transfers_asked(ask), day=True)
    rows: list[list[Cell]] = []
    for on, cents in sorted(flows.items()):
        held += cents.total()
        after = opening(ask, held, "player", first=on, last=on)
        rows.append([on, *_flows(ask, cents, "player", first=on, last=on), after])
    columns = [day("Business date"), *COLUMNS, money("Balances after", summed=False)]
    totals = _totals(ask, flows.values()) | {"Balances after": opening(ask, held, "player")}
    return Table("By day", columns, rows, totals, empty="No account was used.")


def _by_account(ask: Ask, before: Counter[str], days: Table) -> Table:
    flows = flows_by(transfers_asked(ask), day=False)
    held = {name for name, cents in before.items() if cents}
    names = sorted((int(each.partition(":")[2]), each) for each in {*flows, *held})
    rows: list[list[Cell]] = []
    for number, name in names[ask.window("By account", len(names))]:
        cents, start = flows.get(name, Counter()), brought_forward(ask, before[name], name)
        after = opening(ask, before[name] + cents.total(), name)
        rows.append([number, start, *_flows(ask, cents, name), after])
    columns = [serial("Account"), money("Brought forward"), *COLUMNS, money("Balance")]
    totals = _totals(ask, flows.values()) | {
        "Brought forward": brought_forward(ask, before.total(), "player"),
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
def player_accounts(ask: Ask) -> Result:
    before = balances_at(ask.first - timedelta(days=1), ["player"])
    days = _by_day(ask, before.total())
    accounts = _by_account(ask, before, days)
    agrees = accounts.total("Balance") == balances_at(ask.last, ["player"]).total()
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
