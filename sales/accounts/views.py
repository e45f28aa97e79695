"""These pages let staff find a player's account, work on it and print its slip."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from core.shapes import Window
from core.web.api import read_query
from hall.details.selectors.hall import the_hall
from hall.staff.roles import PAYMASTER
from hall.web.pages import page, page_of, signed_in
from sales.accounts.api import READERS, TILL
from sales.accounts.models import Device, PlayerAccount
from sales.accounts.rules.players import BREAKS, as_stored, in_groups
from sales.accounts.selectors import players
from sales.accounts.selectors.devices import code_to_print
from sales.door.selectors import age_check, matches_of_account
from sales.door.shapes import ExclusionQuery
from sales.printing.account import account_rows, no_device_can_reach, play_address


@page("accounts/", *READERS, menu=("Tonight", "Player accounts", 65))
def player_accounts(request: HttpRequest) -> HttpResponse:
    """List the accounts that match a search, or with no search, those with money or a device."""
    typed = read_query(ExclusionQuery, {"name": request.GET.get("name", "")}).name
    if typed and PlayerAccount.objects.filter(code=as_stored(typed)).exists():
        return redirect("player_account", as_stored(typed))
    balances = players.player_balances()
    devices = dict(Device.objects.in_use().values_list("account", "id"))
    if typed.isdecimal() and len(typed) < 10:
        found = list(Device.objects.filter(id=int(typed)).values_list("account", flat=True))
    elif typed:
        found = players.accounts_named(typed)
    else:
        in_use = PlayerAccount.objects.filter(id__in=[*balances, *devices]).order_by("name", "id")
        found = list(in_use.values_list("id", flat=True))
    shown = page_of(request, found)
    accounts = PlayerAccount.objects.in_bulk(list(shown))
    context = {
        "typed": typed,
        "page": shown,
        "rows": [(accounts[key], balances.get(key, 0), devices.get(key)) for key in shown],
        "owed_cents": sum(balances.values()),
        "owed_count": len(balances),
        "device_count": len(devices),
        "age": age_check(),
        "sells": signed_in(request).holds(*TILL),
    }
    return render(request, "sales/accounts/list.html", context)


@page("accounts/<str:code>/", *READERS)
def player_account(request: HttpRequest, code: str) -> HttpResponse:
    account, staff = players.account_coded(code), signed_in(request)
    pairing, address = code_to_print(account, staff), play_address(the_hall(), request)
    context = {
        "account": account,
        "state": players.account_state(account),
        "near_matches": matches_of_account(account).near,
        "decisions": account.decisions.select_related("decided_by"),
        "overdue": players.is_overdue(account),
        "statement": players.statement(account, Window()),
        "purchases": account.sales.select_related("session").order_by("-number")[:10],
        "pairing": in_groups(pairing, 3),
        "address": address,
        "pairing_address": f"{address}#{pairing}",
        "unreachable": no_device_can_reach(the_hall(), request),
        "breaks": BREAKS,
        "sells": staff.holds(*TILL),
        "pays": staff.holds(PAYMASTER, *TILL),
    }
    return render(request, "sales/accounts/account.html", context)


@page("accounts/<str:code>/print/", PAYMASTER, *TILL)
def account_slip(request: HttpRequest, code: str) -> HttpResponse:
    rows = account_rows(the_hall(), players.account_coded(code), signed_in(request), request)
    return render(request, "sales/printing/slip.html", {"title": "Player account", "rows": rows})
