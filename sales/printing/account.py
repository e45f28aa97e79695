"""An account's slip, and the lines that a receipt carries for its device."""

import socket

from django.http import HttpRequest

from hall import clock
from hall.models import Hall, Staff
from hall.money import dollars
from ledger.selectors import balance
from sales.models import AccountMove, PlayerAccount
from sales.printing.slips import RULE, Row, letterhead, local_time
from sales.rules.players import in_groups
from sales.selectors.devices import code_to_print

THIS_PC = ("localhost", "127.0.0.1", "[::1]")


def play_address(request: HttpRequest) -> str:
    """A till on the server's own PC knows it by a name that no tablet could use."""
    host = request.get_host()
    for name in THIS_PC:
        if host == name or host.startswith(f"{name}:"):
            host = socket.gethostname() + host.removeprefix(name)
    return f"{request.scheme}://{host}/play/"


def device_rows(
    hall: Hall, account: PlayerAccount | None, staff: Staff, request: HttpRequest
) -> list[Row]:
    """None for a sale of paper."""
    if account is None:
        return []
    rows = [RULE, Row("centre", "Your player account"), Row("barcode", account.code)]
    if (code := code_to_print(account, staff)) and account.pairing_ends_at:
        address, until = play_address(request), local_time(hall, account.pairing_ends_at)
        rows += [
            RULE,
            Row("centre", f"To play, scan this, or go to {address} and enter the code."),
            Row("qr", f"{address}#{code}"),
            Row("title", in_groups(code, 3)),
            Row("centre", f"It works once, until {until}. Show it to nobody."),
        ]
    return rows


def account_rows(
    hall: Hall, account: PlayerAccount, staff: Staff, request: HttpRequest
) -> list[Row]:
    last = account.moves.exclude(kind=AccountMove.Kind.INSTANT).last()
    return [
        *letterhead(hall),
        Row("centre", local_time(hall, clock.now())),
        RULE,
        *(_move_rows(hall, last) if last else []),
        Row("total", "Balance", dollars(balance(account.ledger_account))),
        *device_rows(hall, account, staff, request),
        Row("centre", "Keep this slip. Never write your PIN on it."),
    ]


def _move_rows(hall: Hall, move: AccountMove) -> list[Row]:
    what = "Last deposit" if move.kind == AccountMove.Kind.DEPOSIT else "Last cash-out"
    tenders = (("Cash", move.cash_cents), (f"Card {move.reference}", move.card_cents))
    return [
        Row("line", what, local_time(hall, move.at)),
        *(Row("line", label, dollars(cents)) for label, cents in tenders if cents),
    ]
