"""Selling raffle tickets at the till and on the floor, and taking them back."""

import pytest
from django.test import Client

from floor.live.selectors.snapshot import build_snapshot
from floor.live.selectors.snapshot_cache import SnapshotCache
from games.models import Game
from hall.details.selectors.hall import the_hall
from ledger.selectors import balances
from sales.printing.escpos import encode
from sales.printing.receipt import receipt_rows
from sales.till.models.sales import Sale
from sales.till.selectors.floor_sales import yet_to_report
from tests.support.cash import move_cash
from tests.support.deals import stock, take
from tests.support.hall import refused
from tests.support.raffles import ACE, FIFTY, at, draw, sell, state, witnessed

BOOK = "6-on-regular-book"


@pytest.fixture
def selling(hall):
    for plan in (FIFTY, ACE):
        hall.manager.post("raffles/", **plan)
    hall.open()
    yield hall
    hall.assert_books_are_sound()


def at_the_till(hall, **more):
    total = hall.price("6 ON Regular Book") + 12_00
    body = {"items": {BOOK: 1}, "raffles": {"fifty:3": 1, "fifty:1": 1, "ace:3": 1}}
    return hall.cashier.post(hall.at("sales/"), total_cents=total, **body | more)


def test_tickets_share_a_basket_a_receipt_and_a_void_with_paper(selling):
    hall, cache = selling, SnapshotCache()
    assert cache.raffles[0].prize_cents == 0
    receipt = at_the_till(hall, card_cents=5_00, card_reference="A1")
    labels = [line["label"] for line in receipt["raffles"]]
    assert labels == ["Fifty: tickets 1 to 4", "Ace: tickets 5 to 7"]
    assert cache.caught_up() is cache
    assert [(r.prize_cents, r.pot_cents) for r in cache.raffles] == [(3_50, None), (1_00, 1_50)]
    rows = receipt_rows(the_hall(), Sale.objects.get(), copy=False)
    assert encode(rows, columns=42).count(b"drum stub") == 7
    assert "cut" not in [
        row.style for row in receipt_rows(the_hall(), Sale.objects.get(), copy=True)
    ]

    hall.cashier.post(f"receipts/{receipt['number']}/void/", reason="Wrong player.")
    assert not any(balances(session_id=hall.session["id"]).values())
    assert (state(hall, "fifty")["tickets"], sell(hall, "fifty")["first_number"]) == (0, 8)


def test_a_receipt_is_not_voided_once_its_tickets_are_refunded_or_their_sales_closed(selling):
    hall = selling
    first, second = at_the_till(hall), at_the_till(hall)
    refund = hall.cashier.post("raffle-tickets/2/void/", reason="Changed her mind.")
    assert refund["give_back"].startswith("Give back $7.00 from")
    quote = hall.cashier.post("refund-quotes/", receipts=[str(first["number"])])
    assert [each["label"] for each in quote["raffles"]] == ["Ace: tickets 5 to 7"]
    with refused("cannot_void"):
        hall.cashier.post(f"receipts/{first['number']}/void/", reason="Slip.")
    hall.caller.post(at(hall, "ace", "close"))
    with refused("cannot_void"):
        hall.cashier.post(f"receipts/{second['number']}/void/", reason="Slip.")
    with refused("sales_closed"):
        at_the_till(hall)


def test_tickets_alone_need_no_book_and_prove_none(selling):
    hall = selling
    alone = hall.cashier.post(hall.at("sales/"), raffles={"fifty:1": 1}, total_cents=2_00)
    assert not hall.cashier.get(f"receipts/{alone['number']}/")["has_regular_book"]
    for code, raffles in (("not_sold", {"fifty:2": 1}), ("bad_input", {"fifty:3": 200})):
        with refused(code):
            hall.cashier.post(hall.at("sales/"), raffles=raffles, total_cents=2_00)
    with refused("total_changed"):
        sell(hall, "fifty", total_cents=4_00)


def test_an_abandoned_session_is_refunded_even_after_its_close(selling):
    hall = selling
    cash, card = sell(hall, "ace"), sell(hall, "ace", card_reference="B2")
    late = sell(hall, "ace")
    hall.manager.post(hall.at("abandon/"), reason="Fire alarm.")
    with refused("wrong_stage"):
        draw(hall, "ace", cash["number"])
    with refused("approval_needed"):
        hall.runner.post(f"raffle-tickets/{cash['number']}/void/", reason="Abandoned.")
    hall.close()
    for sale in (cash, card):
        hall.manager.post(f"raffle-tickets/{sale['number']}/void/", reason="Abandoned.")
    booked = balances(session_id=hall.session["id"])
    assert (booked["raffle_sales:ace"], booked["card"]) == (5_00, 0)
    hall.stay_in_use(5)
    with refused("cannot_void"):
        hall.manager.post(f"raffle-tickets/{late['number']}/void/", reason="Abandoned.")


def test_a_cancelled_raffle_lets_the_session_close(selling):
    sell(selling, "fifty")
    witnessed(selling, "fifty", "cancel", reason="The drum was lost.")
    assert build_snapshot().raffles[0].terms == "Cancelled: ask for a refund"
    selling.close()


@pytest.mark.parametrize("sells", [lambda hall: sell(hall, "fifty"), take])
def test_a_runner_who_sells_tickets_is_asked_for_paper_only_before_a_share(selling, sells):
    stock(selling)
    move_cash(selling, "float", 50_00, selling.runner)
    fixed, share = (Game.objects.get(name=name) for name in ("Page 2", "Share The Wealth"))
    assert yet_to_report(fixed) == ["Runner"]
    sells(selling)
    assert (yet_to_report(fixed), yet_to_report(share)) == ([], ["Runner"])
    selling.runner.post(selling.at("floor-sales/"))
    assert yet_to_report(share) == []
    selling.start("Page 1")
    assert (yet_to_report(fixed), yet_to_report(share)) == ([], ["Runner"])


def test_cancelling_a_session_calls_off_its_raffles_until_it_is_put_back(selling):
    hall = selling
    sell(hall, "fifty"), sell(hall, "ace")
    witnessed(hall, "ace", "cancel", reason="No deck.")
    day = {"session_type": "evening", "date": hall.session["business_date"]}
    cancellation = hall.manager.post("cancellations/", reason="Snow", **day)
    assert "has sold $10.00" in hall.manager.questions[-1]
    assert state(hall, "fifty")["status"] == "cancelled"
    hall.manager.delete(f"cancellations/{cancellation['id']}/")
    assert [state(hall, code)["status"] for code in ("fifty", "ace")] == ["selling", "cancelled"]


def test_a_first_print_that_is_late_still_has_its_stubs(selling):
    hall = selling
    at_the_till(hall), sell(hall, "fifty")
    hall.wait(180)
    for seller, slip, stubs in (
        (hall.cashier, "receipts/1", 7),
        (hall.runner, "raffle-tickets/8", 3),
    ):
        client = Client()
        client.force_login(seller.staff)
        late, copy = (client.get(f"/{slip}/print/{ask}").text for ask in ("?original", ""))
        assert (late.count("drum stub"), late.count("COPY")) == (stubs, stubs + 1)
        assert "drum stub" not in copy
