"""This module lays out an account's slip, and the rows that a receipt carries for a device."""

from django.http import HttpRequest
from django.http.request import split_domain_port

from core import clock
from core.money import dollars
from core.network import addresses
from hall.details.models import Hall
from hall.staff.models import Staff
from hall.web import network_name
from hall.web.arrival import arrival
from ledger.selectors import balance
from sales.accounts.models import AccountMove, PlayerAccount
from sales.accounts.rules.players import in_groups
from sales.accounts.selectors.devices import code_to_print
from sales.printing.receipt import ORIGINAL_WITHIN
from sales.printing.slips import RULE, Row, letterhead, local_time


def play_address(hall: Hall, request: HttpRequest) -> str:
    """Return the address at which players' devices reach the hall.

    The hall's own setting comes first. Otherwise it is the address that the till used, or this PC's
    network address if the till is on this PC or used the name, which older phones cannot find.
    """
    chosen = hall.rules.device_address.rstrip("/")
    if "://" in chosen:
        return f"{chosen}/play/"
    host, port = split_domain_port(request.get_host())
    scheme, came = request.scheme, arrival(request)
    if came.site and came.by_own_https:  # A player's phone does not trust the hall's certificate.
        scheme, port = "http", str(came.site.http_port)
    if chosen:
        host, _, chosen_port = chosen.partition(":")
        port = chosen_port or port
    elif (named := network_name.announcement) and named.addresses and host == named.name:
        host = named.addresses[0]
    elif addresses.is_this_pc(host) and not addresses.admits_this_pc_only:
        host = addresses.lan_address()
    return f"{scheme}://{host}{port and f':{port}'}/play/"


def no_device_can_reach(hall: Hall, request: HttpRequest) -> bool:
    host, _ = split_domain_port(request.get_host())
    return (
        addresses.admits_this_pc_only
        and addresses.is_this_pc(host)
        and not hall.rules.device_address
    )


def device_rows(
    hall: Hall, account: PlayerAccount | None, staff: Staff, request: HttpRequest
) -> list[Row]:
    """Return the rows that let a player pair a device. A sale of paper has none."""
    if account is None:
        return []
    rows = [RULE, Row("centre", "Your player account"), Row("barcode", account.code)]
    if (code := code_to_print(account, staff)) and account.pairing_ends_at:
        address, until = play_address(hall, request), local_time(hall, account.pairing_ends_at)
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
    last = _last_move(account)
    return [
        *letterhead(hall),
        Row("centre", local_time(hall, clock.now())),
        RULE,
        *(_move_rows(hall, last) if last else []),
        Row("total", "Balance", dollars(balance(account.ledger_account))),
        *device_rows(hall, account, staff, request),
        Row("centre", "Keep this slip. Never write your PIN on it."),
    ]


def _last_move(account: PlayerAccount) -> AccountMove | None:
    return account.moves.exclude(kind=AccountMove.Kind.INSTANT).last()


def just_moved_cash(account: PlayerAccount, staff: Staff) -> bool:
    """Say whether this person has just moved the account's cash, so that the drawer may open."""
    last = _last_move(account)
    if last is None or last.actor_id != staff.id:
        return False
    return last.cash_cents > 0 and clock.now() - last.at <= ORIGINAL_WITHIN


def _move_rows(hall: Hall, move: AccountMove) -> list[Row]:
    what = "Last deposit" if move.kind == AccountMove.Kind.DEPOSIT else "Last cash-out"
    tenders = (("Cash", move.cash_cents), (f"Card {move.reference}", move.card_cents))
    return [
        Row("line", what, local_time(hall, move.at)),
        *(Row("line", label, dollars(cents)) for label, cents in tenders if cents),
    ]
