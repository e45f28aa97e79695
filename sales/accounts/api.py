"""These routes let staff open a player's account, move its money and sell to it."""

from typing import Any

from core.errors import BadInput
from core.shapes import Window
from core.web import api
from core.web.api import ApiRequest
from core.web.repeats import not_repeated
from hall.details.selectors.hall import the_hall
from hall.staff.credentials import hash_pin
from hall.staff.roles import CALLER, CASHIER, MANAGER, OVERSEERS, PAYMASTER
from ledger.selectors import balance
from sales.accounts import shapes
from sales.accounts.models import AccountMove, Device
from sales.accounts.selectors.players import account_coded, account_state, statement
from sales.accounts.services import balances, devices, players
from sales.accounts.services.dealing import sell_to_account
from sales.accounts.services.deck import get_ready_to_deal
from sales.accounts.shapes import AccountMoved, AccountState, PairingCode, StatementLine
from sales.printing.account import account_rows, just_moved_cash
from sales.printing.delivery import print_slip
from sales.printing.shapes import PrintJob
from sales.till.shapes.sales import Receipt

TILL = (CASHIER, MANAGER)
READERS = (CASHIER, PAYMASTER, *OVERSEERS)


def _check_pin(*, body: Any, code: str) -> None:
    if body.pin:
        players.check_account_pin(code=code, pin=body.pin)


def _account_id(code: str) -> int:
    return account_coded(code).id


def _moved(moved: AccountMove) -> AccountMoved:
    left = balance(moved.account.ledger_account)
    return AccountMoved(
        id=moved.id,
        amount_cents=moved.amount_cents,
        cash_cents=moved.cash_cents,
        card_cents=moved.card_cents,
        balance_cents=left,
    )


@api.post("accounts/", *TILL, status=201)
def open_account(request: ApiRequest, body: shapes.NewAccount) -> AccountState:
    """Open a player's account, with any first deposit. Its slip carries a pairing code."""
    account = players.open_account(actor=request.actor, approver=request.approver, details=body)
    return account_state(account)


@api.get("accounts/<str:code>/", *READERS)
def get_account(request: ApiRequest, code: str) -> AccountState:
    """An account, by the id on its slip."""
    return account_state(account_coded(code))


@api.get("accounts/<str:code>/statement/", *READERS)
def get_statement(request: ApiRequest, query: Window, code: str) -> list[StatementLine]:
    """What has gone into and out of its balance, the latest first."""
    return statement(account_coded(code), query)


@api.post("accounts/<str:code>/deposits/", *TILL, status=201)
def deposit_to_account(request: ApiRequest, body: shapes.TopUp, code: str) -> AccountMoved:
    """Add to a balance, by cash, a card or both."""
    return _moved(balances.deposit(actor=request.actor, account_id=_account_id(code), money=body))


@api.post("accounts/<str:code>/cash-out/", PAYMASTER, *TILL, status=201, first=_check_pin)
def cash_out_account(request: ApiRequest, body: shapes.NewCashOut, code: str) -> AccountMoved:
    """Pay a balance out in cash. After its last day that needs a manager's exception."""
    asked = body.model_dump(exclude={"pin", "approval"})
    return _moved(
        balances.cash_out(
            actor=request.actor, approver=request.approver, account_id=_account_id(code), **asked
        )
    )


@api.post("accounts/<str:code>/instant-games/", *TILL, status=201, first=_check_pin)
def record_instant_game(request: ApiRequest, body: shapes.InstantPlay, code: str) -> AccountMoved:
    """Record credits spent on another supplier's instant game. They are never refunded."""
    play = body.model_dump(exclude={"pin"})
    return _moved(
        balances.spend_on_instant_game(actor=request.actor, account_id=_account_id(code), **play)
    )


@api.post("accounts/<str:code>/sales/", *TILL, status=201, first=_check_pin)
def sell_electronic(request: ApiRequest, body: shapes.AccountSale, code: str) -> Receipt:
    """Sell products to be played on the account's device. The server deals the faces."""
    if body.from_balance and not body.pin:
        raise BadInput.at("pin", "Ask the player to enter their PIN.")
    basket = body.model_dump(exclude={"pin"})
    get_ready_to_deal(body.session_id)
    return Receipt.of(
        sell_to_account(
            actor=request.actor, account_id=_account_id(code), pair=bool(body.pin), **basket
        )
    )


@api.post("accounts/<str:code>/pairing-code/", *TILL, once=False, first=_check_pin)
def issue_pairing_code(request: ApiRequest, body: shapes.WithPin, code: str) -> PairingCode:
    """A code that pairs one device, once, within 15 minutes. Using it shuts out the last."""
    account = devices.issue_pairing_code(actor=request.actor, account_id=_account_id(code))
    return PairingCode.model_validate(
        {"code": account.pairing_code, "ends_at": account.pairing_ends_at}
    )


@api.put("accounts/<str:code>/limit/", *TILL, first=_check_pin)
def set_account_limit(request: ApiRequest, body: shapes.NewLimitAtTill, code: str) -> AccountState:
    """Set a daily spending limit at the player's word. A rise waits."""
    account = players.set_limit(
        actor=request.actor,
        account_id=_account_id(code),
        cents=body.limit_cents,
        version=body.version,
    )
    return account_state(account)


@api.post("accounts/<str:code>/exclusion/", *TILL, first=_check_pin)
def exclude_account(request: ApiRequest, body: shapes.SelfExclusion, code: str) -> AccountState:
    """Begin a self-exclusion. It cannot be shortened."""
    days = body.days
    return account_state(
        players.exclude_self(actor=request.actor, account_id=_account_id(code), days=days)
    )


@api.put("accounts/<str:code>/pin/", *TILL)
def reset_account_pin(request: ApiRequest, body: shapes.NewAccountPin, code: str) -> None:
    """Replace a forgotten or locked PIN, with a second person's approval."""
    players.reset_pin(
        actor=request.actor,
        approver=request.approver,
        account_id=_account_id(code),
        pin_hash=hash_pin(body.new_pin),
    )


@api.post("accounts/<str:code>/print/", PAYMASTER, *TILL, once=False)
@not_repeated
def print_account_slip(request: ApiRequest, body: PrintJob, code: str) -> None:
    """Print an account's slip on an ESC/POS printer. A fault here never touches the account."""
    account = account_coded(code)
    print_slip(
        printer_id=body.printer_id,
        rows=account_rows(the_hall(), account, request.actor, request.http),
        open_drawer=body.original and just_moved_cash(account, request.actor),
    )


@api.post("devices/<int:device_id>/disable/", CALLER, *TILL)
def disable_device(request: ApiRequest, device_id: int) -> None:
    """Shut a device out at once. Its faces and balance stay with the account."""
    devices.end_device(actor=request.actor, device_id=device_id, end=Device.End.DISABLED)
