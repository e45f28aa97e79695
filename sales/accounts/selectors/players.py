"""These selectors read what an account holds, what it has spent, and whether it may play."""

from datetime import date, datetime, timedelta

from django.db.models import Case, F, Max, Q, QuerySet, Sum, When

from core.errors import NotFound, found
from core.prepared import prepared
from core.searching import is_found, plain
from core.shapes import Window
from core.versions import version_of
from hall.details.selectors.hall import the_hall
from ledger.models import Transfer
from ledger.selectors import balance, balances_in, of_kind
from sales.accounts.models import AccountMove, Device, PlayerAccount
from sales.accounts.rules.players import as_stored
from sales.accounts.shapes import AccountState, StatementLine
from sales.door.selectors import accounts_like, excluded_people, matches_of_account
from sales.till.models.sales import Sale
from sessions.selectors.schedule import DAY_TURNS_AT, business_date_now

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


@prepared
def _account(account_id: int) -> QuerySet[PlayerAccount]:
    return PlayerAccount.objects.filter(id=account_id)


def get_account(account_id: int) -> PlayerAccount:
    return found(_account(account_id), "such account")


def account_coded(code: str) -> PlayerAccount:
    if account := PlayerAccount.objects.filter(code=as_stored(code)).first():
        return account
    raise NotFound("no_such_account", "There is no such account. Scan the barcode on its slip.")


def _transfers(account: PlayerAccount) -> QuerySet[Transfer]:
    name = account.ledger_account
    return Transfer.objects.filter(Q(debit=name) | Q(credit=name))


def player_balances() -> dict[int, int]:
    """Return the balances that are not zero, by account id."""
    theirs = Q(debit__startswith="player:") | Q(credit__startswith="player:")
    totals = of_kind(balances_in(Transfer.objects.filter(theirs)), "player")
    return {int(which): cents for which, cents in totals.items() if cents}


def accounts_named(typed: str) -> list[int]:
    """Return the ids of the accounts whose names match what was typed, in order of name."""
    names = PlayerAccount.objects.values_list("id", "name")
    found = sorted((plain(name), key) for key, name in names if is_found(typed, name))
    return [key for _, key in found]


def accounts_to_decide_on() -> list[PlayerAccount]:
    """Return the accounts in use that nearly match an excluded person.

    An idle account is checked when its holder comes back.
    """
    paired = Device.objects.in_use().values_list("account", flat=True)
    in_use = list(PlayerAccount.objects.filter(id__in=[*player_balances(), *paired]))
    alike = {account for person in excluded_people() for account in accounts_like(person, in_use)}
    return [each for each in in_use if each in alike and matches_of_account(each).near]


def standing_purchases(account_id: int) -> QuerySet[Sale]:
    return Sale.objects.filter(player=account_id, voided_at=None)


def spent_today(account: PlayerAccount) -> int:
    """Add up what an account has spent since the business day began, in any session."""
    began = datetime.combine(business_date_now(), DAY_TURNS_AT, the_hall().zone)
    sales = standing_purchases(account.id).filter(at__gte=began)
    spent: int = sales.aggregate(cents=Sum("total_cents", default=0))["cents"]
    kinds = (AccountMove.Kind.INSTANT, "turbo_sale", "turbo_refund")
    played = _transfers(account).filter(at__gte=began, kind__in=kinds).order_by("id")
    on_turbo = 0
    for kind, cents in played.values_list("kind", "amount_cents"):
        if kind == "turbo_sale":
            on_turbo += cents
        elif kind == "turbo_refund":
            # A refund of an earlier day's cards makes no room under today's limit.
            on_turbo = max(on_turbo - cents, 0)
        else:
            spent += cents
    return spent + on_turbo


def last_day_to_cash_out(account: PlayerAccount) -> date | None:
    hall = the_hall()
    used: date | None = _transfers(account).aggregate(day=Max("business_date"))["day"]
    days = 0 if hall.jurisdiction.cashes_out_daily else hall.rules.refund_days
    return used + timedelta(days=days) if used else None


def is_overdue(account: PlayerAccount) -> bool:
    """Say whether the account still holds money after its last day to cash out.

    Where balances are cashed out daily, a session that runs past midnight is still that day.
    """
    hall, last_day = the_hall(), last_day_to_cash_out(account)
    today = business_date_now() if hall.jurisdiction.cashes_out_daily else hall.today()
    return last_day is not None and today > last_day and balance(account.ledger_account) > 0


def why_barred(account: PlayerAccount) -> str:
    """Return the reason that an account may not play, or "" if it may."""
    if account.closed_at:
        return "This account was closed after standing empty. Open a new one."
    if (until := account.excluded_until) and until >= the_hall().today():
        return f"This account is self-excluded until {until:%B} {until.day}, {until.year}."
    if account.born_on is None:  # It cannot be checked against the door list.
        return "This account lost its holder's details in a restore. Open a new one."
    matches = matches_of_account(account)
    if matches.same:
        return "This player is on the hall's list of excluded people."
    if matches.near:
        return "A manager must check this player's ID before the account can be used."
    return ""


def limit_version(account: PlayerAccount) -> str:
    return version_of(account.limit)


def account_state(account: PlayerAccount) -> AccountState:
    cents, limit = balance(account.ledger_account), account.limit
    return AccountState(
        id=account.id,
        code=account.code,
        balance_cents=cents,
        spent_today_cents=spent_today(account),
        limit_cents=limit.cents,
        next_limit_cents=limit.next_cents,
        next_limit_at=limit.next_from,
        limit_version=limit_version(account),
        barred=why_barred(account),
        cash_out_by=last_day_to_cash_out(account) if cents else None,
        device_id=account.devices.in_use().values_list("id", flat=True).first(),
    )


def statement(account: PlayerAccount, window: Window) -> list[StatementLine]:
    """List an account's transactions, the latest first, each with the balance that it left."""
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
