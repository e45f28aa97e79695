from collections import Counter
from datetime import timedelta

from ledger.accounts import kind_of
from ledger.models import Transfer
from ledger.selectors import of_kind
from reports.framework import Ask, Cell, Chart, Result, Stat, Table, day, money, report, serial
from reports.selectors.accounts import balances_at
from reports.selectors.devices import FLOW_NAMES, flows_by
from reports.selectors.links import opening

FLOWS = [money(name) for name in FLOW_NAMES]


def _by_day(ask: Ask, start: int) -> Table:
    flows = flows_by(Transfer.objects.filter(business_date__range=ask.dates), day=True)
    rows: list[list[Cell]] = []
    held = start
    for on, cents in sorted(flows.items()):
        held += cents.total()
        after = opening(ask, held, "player", first=on, last=on)
        rows.append([on, *(cents[name] for name in FLOW_NAMES), after])
    columns = [day("Business date"), *FLOWS, money("Balances after", summed=False)]
    return Table("By day", columns, rows, {"Balances after": held}, empty="No account was used.")


def _by_account(ask: Ask, before: Counter[str]) -> Table:
    flows = flows_by(Transfer.objects.filter(business_date__range=ask.dates), day=False)
    held = {name for name, cents in before.items() if cents and kind_of(name) == "player"}
    rows: list[list[Cell]] = []
    for number, name in sorted((int(each.partition(":")[2]), each) for each in {*flows, *held}):
        cents = flows.get(name, Counter())
        after = opening(ask, before[name] + cents.total(), name)
        rows.append([number, before[name], *(cents[each] for each in FLOW_NAMES), after])
    columns = [serial("Account"), money("Brought forward"), *FLOWS, money("Balance")]
    return Table("By account", columns, rows, empty="No account was used, or holds money.")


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
    start = of_kind(before, "player").total()
    days, accounts = _by_day(ask, start), _by_account(ask, before)
    owed = accounts.total("Balance")
    agrees = owed == of_kind(balances_at(ask.last, ["player"]), "player").total()
    series = {
        "Deposits": days.values("Deposits"),
        "Winnings": days.values("Winnings"),
        "Cashed out": [-cents for cents in days.values("Cashed out")],
    }
    return Result(
        [days, accounts],
        stats=[
            Stat("Brought forward", start),
            *(Stat(name, days.total(name)) for name in FLOW_NAMES),
            Stat(
                "Balances owed",
                opening(ask, owed, "player"),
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
