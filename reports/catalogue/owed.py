from collections import Counter
from datetime import timedelta

from django.db.models import CharField, F, Q, Value
from django.db.models.functions import Cast, Concat

from ledger import accounts
from ledger.models import Transfer
from ledger.selectors import balances_in, of_kind
from reports.framework import Ask, Cell, Link, Result, Stat, Table, day, money, report, serial, text
from reports.framework.results import value_of
from reports.selectors.accounts import OWED, balances_at
from reports.selectors.links import opening
from reports.selectors.names import pot_names
from verification.models import Hold, Prize
from verification.selectors.prizes import game_name

DAYS_OPENED = timedelta(days=29)
WAITS_FOR: dict[str, str] = {
    Hold.Kind.FRO: "ID and the FRO check",
    Hold.Kind.SIGNATURE: "A signature",
    Hold.Kind.MANAGER: "A ruling on its ticket",
    Hold.Kind.REVIEW: "A manager's review",
}


def _balances(ask: Ask) -> Counter[str]:
    """Accounts that can be named are found by index. Only the rest need the whole ledger read."""
    named = [name(code) for code in pot_names() for name in (accounts.pot, accounts.seed)]
    named += [accounts.PRIZES_OWED, accounts.WITHHELD]
    rest = set(OWED) - {"pot", "seed", *named}
    transfers = Transfer.objects.filter(business_date__lte=ask.last)
    found = balances_in(transfers.filter(Q(debit__in=named) | Q(credit__in=named)))
    others = balances_at(ask.last, rest)
    return Counter(
        {name: found[name] for name in named}
        | {name: cents for name, cents in others.items() if accounts.kind_of(name) in rest}
    )


def _unpaid(ask: Ask, booked_cents: int) -> Table:
    """Slips that were unpaid at the end of that day, whatever has happened since."""
    end = ask.moments[1]
    paid_later = Transfer.objects.filter(kind="prize_paid", business_date__gt=ask.last)
    prizes = (
        Prize.objects.annotate(ref=Concat(Value("prize:"), Cast("number", CharField())))
        .filter(Q(status=Prize.Status.OWED) | Q(ref__in=paid_later.values("ref")))
        .filter(session__business_date__lte=ask.last, amount_cents__gt=0)
        .exclude(Q(at__gt=end), session__closed_at__isnull=False, at__gt=F("session__closed_at"))
    )
    holds: dict[int, list[str]] = {}
    open_then = Hold.objects.filter(Q(released_at=None) | Q(released_at__gt=end), prize__in=prizes)
    for prize_id, kind in open_then.values_list("prize_id", "kind"):
        holds.setdefault(prize_id, []).append(WAITS_FOR.get(kind, kind))
    fields = ("number", "session__business_date", "session__name", game_name())
    rows: list[list[Cell]] = [
        [*facts, "; ".join(holds.get(key, ["Its winner"])), cents]
        for key, cents, *facts in prizes.values_list("id", "amount_cents", *fields)
    ]
    if changed := booked_cents - sum(value_of(row[-1]) for row in rows):
        rows.append([None, None, None, None, "Slips changed or paid on another day", changed])
    columns = [serial("Slip"), day("Won"), text("Session"), text("Game"), text("Waiting for")]
    return Table("Unpaid prizes", [*columns, money("Amount")], rows, empty="Every prize was paid.")


@report(
    "owed",
    "What the hall owes",
    "Pots, seeds, unpaid and held prizes, and players' balances, at the end of any day.",
    place=4,
    icon="cash",
    dates="day",
    heavy=True,
)
def owed(ask: Ask) -> Result:
    balances = _balances(ask)

    def held(account: str, cents: int | None = None) -> Link:
        amount = balances[account] if cents is None else cents
        return opening(ask, amount, account, first=ask.last - DAYS_OPENED)

    sums = {kind: of_kind(balances, kind).total() for kind in OWED}
    kinds = {accounts.KINDS[kind][1]: held(kind, cents) for kind, cents in sums.items()}
    whole = held("owed", sum(sums.values()))
    pots: list[list[Cell]] = [
        [name, held(accounts.pot(code)), held(accounts.seed(code))]
        for code, name in pot_names().items()
    ]
    return Result(
        [
            Table("Owed", [text("What"), money("Amount")], list(kinds.items()), {"Amount": whole}),
            Table("Pots and seeds", [text("Pot"), money("Balance"), money("Seed")], pots),
            _unpaid(ask, sums[accounts.PRIZES_OWED]),
        ],
        stats=[Stat("Owed in all", whole), *(Stat(name, cents) for name, cents in kinds.items())],
        notes=["This money is in the hall's safe or bank, but is not the hall's to share out."],
    )
