"""These pages show the cheque register and the sums withheld from prizes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from hall.staff.roles import MANAGER, OVERSEERS, PAYMASTER
from hall.web.pages import page, page_of, signed_in
from ledger import accounts
from ledger.selectors import balance
from verification.prizes.rules.payouts import gaps_in
from verification.prizes.selectors import cheques


@page("cheques/", PAYMASTER, *OVERSEERS, menu=("Money", "Cheque register", 60))
def cheque_register(request: HttpRequest) -> HttpResponse:
    shown = page_of(request, cheques.register())
    context = {
        "page": shown,
        "cheques": [cheques.cheque_state(cheque) for cheque in shown],
        "gaps": gaps_in(list(cheques.register().values_list("number", flat=True)))[-10:],
        "next_cheque": cheques.next_cheque_number(),
        "may_pay": signed_in(request).holds(PAYMASTER, MANAGER),
    }
    return render(request, "verification/prizes/cheques.html", context)


@page(
    "withheld/",
    PAYMASTER,
    *OVERSEERS,
    menu=("Money", "Withheld prizes", 62),
    listed_in=lambda province: province.large_prize_hold == "fro",
)
def withheld_prizes(request: HttpRequest) -> HttpResponse:
    shown = page_of(request, cheques.withheld_payments())
    context = {
        "page": shown,
        "withholdings": [cheques.withholding(payment) for payment in shown],
        "held_cents": balance(accounts.WITHHELD),
        "next_cheque": cheques.next_cheque_number(),
        "may_pay": signed_in(request).holds(PAYMASTER, MANAGER),
    }
    return render(request, "verification/prizes/withheld.html", context)
