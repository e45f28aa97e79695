from datetime import date

import pytest
from django.db import IntegrityError

from core.audit.models import AuditEntry
from core.commands import command
from core.inspection import find_faults
from ledger import accounts, selectors, services
from ledger.models import Transfer
from ledger.services import Booking, Move

pytestmark = pytest.mark.django_db

EVENING = Booking(date(2027, 3, 1), session_id=7)
DRAWER, BOOKS, POT = accounts.drawer(1), accounts.sales("book"), accounts.pot("loonie")


@command("test.posted")
def post(*moves, ref="sale:1", booking=EVENING):
    moves = [Move(debit=debit, credit=credit, cents=cents) for debit, credit, cents in moves]
    services.post(kind="sale", ref=ref, booking=booking, moves=moves)


@command("test.reversed")
def reverse(ref):
    services.reverse(kind="void", ref=ref, booking=EVENING)


def test_balances_have_their_natural_signs_and_sum_to_nothing():
    post((DRAWER, BOOKS, 20_00), (accounts.pot_funding("loonie"), POT, 3_00))
    post((DRAWER, BOOKS, 5_00), booking=Booking(date(2027, 3, 2), session_id=8))
    totals = selectors.balances()
    assert totals == {DRAWER: 25_00, BOOKS: 25_00, POT: 3_00, "pot_funding:loonie": 3_00}
    assert sum(cents * accounts.sign_of(name) for name, cents in totals.items()) == 0
    assert selectors.balance(POT) == 3_00
    assert selectors.net_sales(7) == {"book": 20_00}
    assert AuditEntry.objects.get(number=1).session_id == 7


def test_zero_posts_nothing_and_a_negative_amount_goes_the_other_way():
    post((DRAWER, BOOKS, 0), (DRAWER, accounts.CASH_ROUNDING, -2))
    rows = Transfer.objects.values_list("debit", "credit", "amount_cents")
    assert list(rows) == [(accounts.CASH_ROUNDING, DRAWER, 2)]


def test_reversing_adds_rows_for_only_what_still_stands():
    post((DRAWER, BOOKS, 20_00))
    post((BOOKS, DRAWER, 5_00))
    post((DRAWER, BOOKS, 1_00), ref="sale:2")
    reverse("sale:1")
    reverse("sale:1")
    assert [each.amount_cents for each in Transfer.objects.filter(kind="void")] == [15_00]
    assert (selectors.balance(DRAWER), find_faults()) == (1_00, [])


@pytest.mark.parametrize(("credit", "error"), [(DRAWER, IntegrityError), ("mattress", KeyError)])
def test_money_moves_only_between_two_known_accounts(credit, error):
    with pytest.raises(error):
        post((DRAWER, BOOKS, 1), (DRAWER, credit, 1))
    assert not Transfer.objects.exists()
