"""Player accounts: what they hold, what they have spent, and whether they may play."""

from datetime import date, timedelta

from django.db.models import Case, F, Max, Q, QuerySet, Sum, When

from hall.errors import NotFound, find
from hall.prepared import prepared
from hall.selectors.hall import the_hall
from hall.shapes.base import Window
from ledger.models import Transfer
from ledger.selectors import balance, balances_in, of_kind
from sales.models import AccountMove, PlayerAccount, Sale
from sales.rules.players import as_stored
from sales.selectors.door import is_excluded
from sales.shapes.players import AccountState, StatementLine
from sessions.selectors.schedule import business_date_now

# The feed names the accounts changed by this many of the latest audit entries.
CHANGES_TOLD = 40
_WORDS = {
    "top_up": "Deposit",
    "cash_out": "Cashed out",
    "instant_game": "Instant game",
    "sale": "Purchase",
    "void": "Purchase voided",
    "refund": "Refund",
    "prize_paid": "Winnings",
    "turbo_sale": "Turbo cards",
    "turbo_refund": "Turbo cards refunded",
}
_PAPERS = {"sale": "receipt", "refund": "slip", "prize": "prize"}


def get_account(account_id: int) -> PlayerAccount:
    return find(PlayerAccount.objects.all(), "such account", id=account_id)


def account_coded(code: str) -> PlayerAccount:
    for account in PlayerAccount.objects.filter(code=as_stored(code)):
        return account
    raise NotFound("no_such_account", "There is no such account. Scan the barcode on its slip.")


def _transfers(account: PlayerAccount) -> QuerySet[Transfer]:
    name = account.ledger_account
    return Transfer.objects.filter(Q(debit=name) | Q(credit=name))


def player_balances() -> dict[int, int]:
    """By account id, for those that are not at zero."""
    theirs = Q(debit__startswith="player:") | Q(credit__startswith="player:")
    totals = of_kind(balances_in(Transfer.objects.filter(theirs)), "player")
    return {int(which): cents for which, cents in totals.items() if cents}


def standing_purchases(account_id: int) -> QuerySet[Sale]:
    return Sale.objects.filter(player=account_id, voided_at=None)


def spent_on(account: PlayerAccount, day: date) -> int:
    """Its purchases however they were paid, and whatever else was played from its balance."""
    sales = standing_purchases(account.id).filter(session__business_date=day)
    others = Transfer.objects.filter(debit=account.ledger_account, business_date=day).exclude(
        kind__in=("sale", AccountMove.Kind.CASH_OUT)
    )
    bought: int = sales.aggregate(cents=Sum("total_cents", default=0))["cents"]
    played: int = others.aggregate(cents=Sum("amount_cents", default=0))["cents"]
    unplayed = Transfer.objects.filter(
        credit=account.ledger_account, business_date=day, kind="turbo_refund"
    )
    back: int = unplayed.aggregate(cents=Sum("amount_cents", default=0))["cents"]
    return bought + played - back


def last_day_to_cash_out(account: PlayerAccount) -> date | None:
    hall = the_hall()
    used: date | None = _transfers(account).aggregate(day=Max("business_date"))["day"]
    days = 0 if hall.jurisdiction.cashes_out_daily else hall.rules.refund_days
    return used + timedelta(days=days) if used else None


def is_overdue(account: PlayerAccount) -> bool:
    """Where the day is the limit, a session that runs past midnight is still that day."""
    hall, last_day = the_hall(), last_day_to_cash_out(account)
    today = business_date_now() if hall.jurisdiction.cashes_out_daily else hall.today()
    return last_day is not None and today > last_day and balance(account.ledger_account) > 0


def why_barred(account: PlayerAccount) -> str:
    """Blank if it may play."""
    if account.born_on is None:
        return "This account was closed after standing empty. Open a new one."
    if (until := account.excluded_until) and until >= the_hall().today():
        return f"This account is self-excluded until {until:%B} {until.day}, {until.year}."
    if is_excluded(account.name, account.born_on):
        return "This player is on the hall's list of excluded people."
    return ""


def account_state(account: PlayerAccount) -> AccountState:
    cents, limit = balance(account.ledger_account), account.limit
    return AccountState(
        id=account.id,
        code=account.code,
        balance_cents=cents,
        spent_today_cents=spent_on(account, business_date_now()),
        limit_cents=limit.cents,
        next_limit_cents=limit.next_cents,
        next_limit_at=limit.next_from,
        barred=why_barred(account),
        cash_out_by=last_day_to_cash_out(account) if cents else None,
        device_id=account.devices.filter(ended_at=None).values_list("id", flat=True).first(),
    )


def statement(account: PlayerAccount, window: Window) -> list[StatementLine]:
    """The latest first, each with the balance that it left."""
    name, transfers = account.ledger_account, _transfers(account)
    net = Sum(Case(When(credit=name, then="amount_cents"), default=-F("amount_cents")), default=0)
    events = transfers.values("entry_number", "kind", "ref", "at").annotate(last=Max("id"), net=net)
    shown = list(events.order_by("-last")[window.rows])
    left = transfers.filter(id__lte=shown[0]["last"]).aggregate(net=net)["net"] if shown else 0
    lines = []
    for each in shown:
        what = _describe(each["kind"], each["ref"])
        lines.append(
            StatementLine(at=each["at"], what=what, amount_cents=each["net"], balance_cents=left)
        )
        left -= each["net"]
    return lines


def _describe(kind: str, ref: str) -> str:
    words = _WORDS.get(kind) or kind.replace("_", " ").capitalize()
    record, _, number = ref.partition(":")
    return f"{words}, {_PAPERS[record]} {number}" if record in _PAPERS else words


@prepared
def _changed_after(entry: int) -> QuerySet[PlayerAccount]:
    recent = PlayerAccount.objects.filter(changed_entry__gt=entry)
    return recent.only("changed_entry").order_by("changed_entry")


def changed_lately(version: int) -> list[tuple[int, int]]:
    recent = _changed_after(max(version - CHANGES_TOLD, 0))
    return [(account.id, account.changed_entry) for account in recent]
