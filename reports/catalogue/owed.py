"""This report lists the money that the hall holds for others at the end of a day."""

from django.db.models import F, Q

from hall.details.selectors.hall import the_hall
from ledger import accounts
from ledger.models import Transfer
from ledger.selectors import of_kind
from reports.framework import (
    Cell,
    Link,
    ReportRequest,
    Result,
    Stat,
    Table,
    day,
    money,
    report,
    serial,
    text,
)
from reports.framework.results import value_of
from reports.selectors.accounts import OWED, balances_at, ref_number
from reports.selectors.links import LEADING_UP, opening
from reports.selectors.names import pot_names
from verification.prizes.models.prizes import Hold, Prize
from verification.prizes.selectors.prizes import game_name

# These kinds of account have a headline figure, with this key.
HEADLINES = {
    "pot": "pots_cents",
    "seed": "seeds_cents",
    "prizes_owed": "prizes_owed_cents",
    "player": "player_balances_cents",
}
# Any other kind is listed only if something is owed on it.
ALWAYS = (*HEADLINES, accounts.WITHHELD, accounts.INSTANT_GAMES)
WAITS_FOR: dict[str, str] = {
    Hold.Kind.FRO: "ID and the FRO check",
    Hold.Kind.SIGNATURE: "A signature",
    Hold.Kind.MANAGER: "A ruling on its ticket",
    Hold.Kind.REVIEW: "A manager's review",
    Hold.Kind.RULING: "A new ruling",
    Hold.Kind.LINK: "The link's result",
}


def _unpaid(request: ReportRequest, booked: Link) -> Table:
    """List the slips that were unpaid at the end of that day, whatever has happened since."""
    end = request.moments[1]
    paid_later = Transfer.objects.filter(
        debit=accounts.PRIZES_OWED, business_date__gt=request.last, kind="prize_paid"
    ).values_list(ref_number("prize"))
    then = Prize.objects.filter(Q(status=Prize.Status.OWED) | Q(number__in=paid_later)).order_by()
    prizes = Prize.objects.filter(
        id__in=then.values("id"), session__business_date__lte=request.last, amount_cents__gt=0
    ).exclude(Q(at__gt=end), session__closed_at__isnull=False, at__gt=F("session__closed_at"))
    holds: dict[int, list[str]] = {}
    open_then = Hold.objects.filter(Q(released_at=None) | Q(released_at__gt=end), prize__in=prizes)
    for prize_id, kind in open_then.values_list("prize_id", "kind"):
        holds.setdefault(prize_id, []).append(WAITS_FOR.get(kind, kind))
    fields = ("number", "session__business_date", "session__name", game_name())
    rows: list[list[Cell]] = [
        [*facts, "; ".join(holds.get(key, ["Its winner"])), cents]
        for key, cents, *facts in prizes.values_list("id", "amount_cents", *fields)
    ]
    if changed := value_of(booked) - sum(value_of(row[-1]) for row in rows):
        rows.append([None, None, None, None, "Slips changed or paid on another day", changed])
    columns = [
        serial("slip", "Slip"),
        day("won_on", "Won"),
        text("session", "Session"),
        text("game", "Game"),
        text("waiting_for", "Waiting for"),
        money("amount_cents", "Amount"),
    ]
    return Table(
        "unpaid-prizes",
        "Unpaid prizes",
        columns,
        rows,
        {"amount_cents": booked},
        empty="Every prize was paid.",
    )


@report(
    "owed",
    "What the hall owes",
    "Pots, seeds, unpaid prizes, players' balances and other debts, at the end of any day.",
    place=4,
    icon="cash",
    dates="day",
)
def owed(request: ReportRequest) -> Result:
    balances = balances_at(request.last, OWED)

    def held(account: str, cents: int | None = None) -> Link:
        amount = balances[account] if cents is None else cents
        return opening(request, amount, account, first=request.last - LEADING_UP)

    totals = {kind: of_kind(balances, kind).total() for kind in OWED}
    sums = {kind: held(kind, cents) for kind, cents in totals.items() if cents or kind in ALWAYS}
    if the_hall().jurisdiction.large_prize_hold != "fro":
        del sums[accounts.WITHHELD]
    rows: list[list[Cell]] = [[accounts.KINDS[kind][1], cents] for kind, cents in sums.items()]
    whole = held("owed", balances.total())
    pots: list[list[Cell]] = [
        [name, held(accounts.pot(code)), held(accounts.seed(code))]
        for code, name in pot_names(request).items()
    ]
    pot_columns = [
        text("pot", "Pot"),
        money("balance_cents", "Balance"),
        money("seed_cents", "Seed"),
    ]
    in_pots = {"balance_cents": sums["pot"], "seed_cents": sums["seed"]}
    return Result(
        [
            Table(
                "owed",
                "Owed",
                [text("what", "What"), money("amount_cents", "Amount")],
                rows,
                {"amount_cents": whole},
            ),
            Table("pots-and-seeds", "Pots and seeds", pot_columns, pots, in_pots),
            _unpaid(request, sums[accounts.PRIZES_OWED]),
        ],
        stats=[
            Stat("owed_in_all_cents", "Owed in all", whole),
            *(Stat(key, accounts.KINDS[kind][1], sums[kind]) for kind, key in HEADLINES.items()),
        ],
        notes=["This money is in the hall's safe or bank, but is not the hall's to share out."],
    )
