"""These services move money into and out of a player's account."""

from django.db.models import Q

from core import clock, commands
from core.commands import command, note
from core.errors import BadInput, Refusal
from core.money import dollars, nearest_nickel
from core.words import spoken_day
from hall import likely
from hall.backups import numbering
from hall.backups.lost_payments import ask_if_paid
from hall.details.selectors.hall import the_hall
from hall.staff.models import Staff
from hall.staff.roles import MANAGER
from hall.staff.services.approvals import require_role
from ledger import accounts
from ledger.models import Transfer
from ledger.selectors import balance, balances_in
from ledger.services import Move, post
from sales.accounts.models import AccountMove, PlayerAccount
from sales.accounts.selectors import players
from sales.accounts.shapes import TopUp
from sales.cash.models.drawers import Drawer
from sales.cash.services.drawers import drawer_for
from sales.till.services import doubts
from sessions.selectors.sessions import booking_for, get_session, open_sessions, require_open

Kind = AccountMove.Kind


def refresh_devices(*account_ids: int | None) -> None:
    """Have the feed tell these accounts' devices to fetch again. Call it inside a command."""
    if ids := [each for each in account_ids if each]:
        PlayerAccount.objects.filter(id__in=ids).update(changed_entry=commands.current().number)


def require_may_play(account: PlayerAccount) -> None:
    if why := players.why_barred(account):
        if account.closed_at:
            raise Refusal("account_closed", why)
        raise Refusal("excluded", f"{why} Its balance can still be cashed out.")
    if the_hall().jurisdiction.cashes_out_daily and players.is_overdue(account):
        raise Refusal("cash_out_first", "An earlier day's balance must be cashed out first.")


def require_within_limit(account: PlayerAccount, more_cents: int = 0) -> None:
    """Refuse spending that goes over the daily limit.

    `more_cents` is any spending that has not been written to the books yet.
    """
    limit = account.limit.cents
    if limit is not None and (over := players.spent_today(account) + more_cents - limit) > 0:
        raise Refusal(
            "over_limit",
            f"That would go {dollars(over)} over the daily spending limit of {dollars(limit)}.",
        )


def require_balance(account: PlayerAccount, cents: int) -> None:
    if (held := balance(account.ledger_account)) < cents:
        raise Refusal(
            "balance_too_low", f"That is {dollars(cents)}, and the balance is {dollars(held)}."
        )


def _drawer(actor: Staff, session_id: int | None) -> Drawer | None:
    """Return the drawer that this person is working from, or None between sessions.

    With no drawer, the cash goes into or out of the safe.
    """
    if session_id:
        return drawer_for(staff=actor, session=require_open(get_session(session_id)))
    working = Drawer.objects.filter(staff=actor, closed_at=None).exclude(session__status="closed")
    sessions = open_sessions()
    return working.last() or (drawer_for(staff=actor, session=sessions[0]) if sessions else None)


def _book(moved: AccountMove, *moves: Move) -> AccountMove:
    moved.at = clock.now()
    moved.save()
    booking = booking_for(moved.drawer.session if moved.drawer else None)
    post(kind=moved.kind, ref=moved.ref, booking=booking, moves=moves)
    refresh_devices(moved.account_id)
    note(account=moved.account_id, amount_cents=moved.amount_cents)
    return moved


@command("account.deposit")
def deposit(*, actor: Staff, account_id: int, money: TopUp) -> AccountMove:
    account = players.get_account(account_id)
    require_may_play(account)
    cash, card = money.cash_cents, money.card_cents
    least = max(the_hall().rules.minimum_deposit_cents, 1)
    if cash + card < least:
        raise BadInput.at("cash_cents", f"The smallest deposit is {dollars(least)}.")
    if cash != nearest_nickel(cash):
        raise BadInput.at("cash_cents", "Cash comes in steps of 5¢.")
    if card and not money.card_reference:
        raise BadInput.at("card_reference", "Enter the reference from the card terminal's slip.")
    doubts.question_above(likely.LARGEST_TOP_UP_CENTS, cash + card, "A deposit")
    drawer, theirs = _drawer(actor, money.session_id), account.ledger_account
    return _book(
        AccountMove(
            account=account,
            kind=Kind.DEPOSIT,
            actor=actor,
            drawer=drawer,
            amount_cents=cash + card,
            cash_cents=cash,
            card_cents=card,
            reference=money.card_reference if card else "",
        ),
        Move(debit=drawer.account if drawer else accounts.SAFE, credit=theirs, cents=cash),
        Move(debit=accounts.CARD, credit=theirs, cents=card),
    )


@command("account.cashed_out")
def cash_out(
    *,
    actor: Staff,
    account_id: int,
    approver: Staff | None = None,
    amount_cents: int | None = None,
    session_id: int | None = None,
    exception: str = "",
) -> AccountMove:
    account = players.get_account(account_id)
    theirs = account.ledger_account
    held = balance(theirs)
    cents = amount_cents or held
    if not cents:
        raise Refusal("nothing_to_pay", "There is nothing on this account to pay out.")
    require_balance(account, cents)
    cash = nearest_nickel(cents)
    if cents not in (held, cash):
        raise BadInput.at("amount_cents", "Take the whole balance, or an amount in steps of 5¢.")
    if cents != held:
        doubts.question_above(likely.LARGEST_PART_CASH_OUT_CENTS, cents, "A cash-out")
    if _holds_a_restored_balance(account):
        ask_if_paid("This balance", "cashed out")
    if overdue := players.is_overdue(account):
        _require_exception(actor, approver, account, exception)
    drawer = _drawer(actor, session_id)
    source = drawer.account if drawer else accounts.SAFE
    note(exception=overdue)
    return _book(
        AccountMove(
            account=account,
            kind=Kind.CASH_OUT,
            actor=actor,
            drawer=drawer,
            amount_cents=cents,
            cash_cents=cash,
            exception=exception if overdue else "",
        ),
        Move(debit=theirs, credit=source, cents=cents),
        Move(debit=accounts.CASH_ROUNDING, credit=source, cents=cash - cents),
    )


def _holds_a_restored_balance(account: PlayerAccount) -> bool:
    """Tell whether it held money at the last restore, and has not been cashed out since."""
    if not (restores := numbering.restores()):
        return False
    theirs, restored = account.ledger_account, restores[-1].number
    moves = Transfer.objects.filter(Q(debit=theirs) | Q(credit=theirs))
    if moves.filter(kind=Kind.CASH_OUT, entry_number__gt=restored).exists():
        return False
    return balances_in(moves.filter(entry_number__lt=restored))[theirs] > 0


def _require_exception(
    actor: Staff, approver: Staff | None, account: PlayerAccount, reason: str
) -> None:
    if not reason and (day := players.last_day_to_cash_out(account)):
        message = (
            f"The last day to collect this balance was {spoken_day(day)}. It is still owed: "
            "a manager can make an exception, with a reason."
        )
        raise Refusal("too_late", message, fields={"exception": message})
    require_role(actor=actor, approver=approver, roles=[MANAGER], of="A late cash-out")


@command("account.instant_game")
def spend_on_instant_game(
    *, actor: Staff | None, account_id: int, amount_cents: int, game: str, reference: str = ""
) -> AccountMove:
    """Take the cost of another supplier's instant game from the balance.

    The game is over at once, so it is never refunded.
    """
    account = players.get_account(account_id)
    require_may_play(account)
    require_balance(account, amount_cents)
    require_within_limit(account, amount_cents)
    doubts.question_above(likely.LARGEST_INSTANT_GAME_CENTS, amount_cents, "An instant game")
    return _book(
        AccountMove(
            account=account,
            kind=Kind.INSTANT,
            actor=actor,
            amount_cents=amount_cents,
            reference=f"{game} {reference}".strip(),
        ),
        Move(debit=account.ledger_account, credit=accounts.INSTANT_GAMES, cents=amount_cents),
    )
