"""Stocking, taking, returning and correcting deals."""

from datetime import date

import pytest

from core.inspection import find_faults
from tests.support.cash import count, own_drawer
from tests.support.deals import LUCKY_LOON, at_deal, deal, give_back, stock, take
from tests.support.hall import refused
from tickets.breakopens.models import Deal

TUESDAY = date(2027, 3, 2)


@pytest.fixture
def selling(hall):
    stock(hall)
    hall.open()
    take(hall)
    return hall


def correct(person, count_id, unsold, winners_cents, **more):
    right = {"unsold": unsold, "winners_cents": winners_cents, "reason": "Mistyped."}
    return person.post(f"deal-counts/{count_id}/correct/", **right, **more)


def test_a_deal_goes_from_stock_to_closed(hall):
    assert stock(hall, "a100")["status"] == "in_stock"
    hall.open()
    seen = []
    for unsold, winners in ((2000, 0), (500, 1_000_00), (0, 400_00)):
        take(hall)
        assert deal(hall)["status"] == "out"
        give_back(hall, "A100", unsold, winners)
        seen.append(deal(hall)["status"])
    assert seen == ["in_stock", "open", "closed"]
    assert not hall.runner.questions
    with refused("deal_closed"):
        take(hall)


def test_a_delivery_with_a_known_serial_is_refused_whole(hall):
    code = stock(hall)["settings"]["code"]
    for serials in (["B1", "a100"], ["B1", "b1"]):
        with refused("serial_taken"):
            hall.manager.post("deals/", ticket_type=code, serials=serials)
    with refused("not_found"):
        deal(hall, "B1")


def test_only_unopened_deals_follow_an_edit_of_their_type(selling):
    hall = selling
    hall.manager.post("deals/", ticket_type="type-a100", serials=["A101"])
    [read] = hall.manager.get("ticket-types/")
    edit = {**LUCKY_LOON, "name": "Loon", "ticket_count": 2400, "version": read["version"]}
    hall.manager.put("ticket-types/type-a100/", **edit | {"price_cents": 75})
    assert "Loon, a ticket in an unopened deal: $1.00 → $0.75." in hall.manager.questions[-1]
    assert [deal(hall, each)["tickets_left"] for each in ("A100", "A101")] == [2000, 2400]
    with refused("changed_meanwhile"):
        hall.manager.put("ticket-types/type-a100/", **edit)
    with refused("in_use"):
        hall.manager.delete("ticket-types/type-a100/")


def test_a_deal_is_with_one_seller_and_stops_the_close(selling):
    hall = selling
    with refused("deal_out"):
        take(hall, seller=hall.cashier)
    with refused("not_yours"):
        give_back(hall, "A100", 0, 0, seller=hall.cashier)
    with refused("cannot_close") as refusal:
        hall.close()
    assert "Runner has Type A100 A100" in refusal.message
    assert hall.manager.get(hall.at())["status"] == "open"
    give_back(hall, "A100", 1500, 300_00, seller=hall.manager)
    summary = hall.manager.get(hall.at("summary/"))
    assert {each["code"]: each["done"] for each in summary["checklist"]}["deals"]
    assert (summary["net_cents"], summary["cash_expected_cents"]) == (200_00, 200_00)
    assert summary["sales_cents"] == 0
    hall.close()


def test_an_unlikely_count_is_questioned(selling):
    selling.runner.agrees = False
    with refused("confirmation_needed"):
        give_back(selling, "A100", 0, 140_00)
    assert deal(selling)["status"] == "out"


def test_a_correction_reaches_the_next_seller_and_leaves_the_signed_figures(selling):
    hall = selling
    first = give_back(hall, "A100", 500, 1_000_00)
    count(hall.runner, 450_00)
    monday = hall.at("summary/")
    hall.close()
    hall.open(day=TUESDAY)
    take(hall, seller=hall.cashier)
    give_back(hall, "A100", 100, 300_00, seller=hall.cashier)
    count(hall.cashier, 150_00)
    assert [own_drawer(each)["over_cents"] for each in (hall.runner, hall.cashier)] == [-5000, 5000]

    with refused("approval_needed"):
        correct(hall.runner, first["id"], 550, 1_000_00)
    with refused("too_many_tickets"):
        correct(hall.manager, first["id"], 99, 1_000_00)
    with refused("too_many_winners"):
        correct(hall.manager, first["id"], 550, 1_100_01)
    correct(hall.runner, first["id"], 550, 1_000_00, approval=hall.manager.approval)

    assert [own_drawer(each)["over_cents"] for each in (hall.runner, hall.cashier)] == [0, 0]
    signed = hall.manager.get(monday)
    assert signed["net_cents"] == 450_00
    assert {each["code"]: each["amount_cents"] for each in signed["since_close"]} == {
        "break_open_sales": -50_00,
        "over_short": 50_00,
    }


def test_sales_that_were_never_entered_are_put_on_a_closed_session(hall):
    stock(hall)
    hall.open()
    hall.sell()
    count(hall.cashier, hall.price("6 ON Regular Book") + 40_00)
    hall.close()
    late = {"session_id": hall.session["id"], "staff_id": hall.cashier.staff.id, "reason": "Power."}
    hall.manager.post(at_deal(hall, "late-turns/"), unsold=1900, winners_cents=60_00, **late)
    assert own_drawer(hall.cashier)["over_cents"] == 0
    assert deal(hall)["status"] == "open"


def test_the_report_shows_missing_tickets_and_cash(selling):
    hall = selling
    give_back(hall, "A100", 500, 1_000_00)
    count(hall.runner, 490_00)
    counted = {"tickets": 470, "reason": "Month end.", "close": True}
    with refused("approval_needed"):
        hall.manager.post(at_deal(hall, "counts/"), **counted)
    with refused("too_many_tickets"):
        hall.manager.post(at_deal(hall, "counts/"), tickets=501, reason="Month end.")
    closed = hall.manager.post(
        at_deal(hall, "counts/"), **counted, approval=hall.paymaster.approval
    )
    assert (closed["status"], closed["totals"]["missing"]) == ("closed", 30)
    stats = hall.auditor.get("reports/deals/")["stats"]
    assert {each["key"]: each["value"] for each in stats} == {
        "sales_cents": 1_500_00,
        "win_cents": 500_00,
        "missing_cents": 30_00,
        "short_cents": 10_00,
    }
    assert hall.manager.post(at_deal(hall, "reopen/"))["status"] == "open"


def test_the_inspection_finds_an_altered_deal(selling):
    Deal.objects.update(tickets_left=1999)
    assert any("do not add up" in fault for fault in find_faults())
    Deal.objects.update(tickets_left=2000)
