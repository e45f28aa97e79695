from datetime import timedelta

from core.audit.models import AuditEntry
from tests.support.cash import count, move_cash
from tests.support.hall import MONDAY, refused


def summary(hall, who=None):
    return (who or hall.manager).get(hall.at("summary/"))


def figures(rows):
    return {row["name"]: row["amount_cents"] for row in rows}


def not_done(hall):
    return {each["code"]: each["detail"] for each in summary(hall)["checklist"] if not each["done"]}


def test_the_summary_adds_up_a_night(hall):
    hall.open()
    move_cash(hall, "float", 200_00, hall.cashier)
    move_cash(hall, "float", 300_00, hall.paymaster)
    hall.sell(quantity=20)
    hall.sell("Bonanza", 10, book_seen=True, card_cents=5_00, card_reference="A1")
    hall.play("Lightning")
    hall.paymaster.post("prizes/1/pay/")
    move_cash(hall, "drop", 100_00, hall.cashier)
    count(hall.cashier, 255_00)

    found = summary(hall, hall.auditor)
    assert figures(found["sales"]) == {"6 ON Regular Book": 160_00, "Bonanza": 5_00}
    assert figures(found["prizes"]) == {"Lightning": 100_00}
    assert figures(found["adjustments"]) == {"Cash over or short": -5_00}
    assert found["net_cents"] == 60_00
    assert figures(found["not_cash"]) == {"Taken by card": 5_00}
    assert figures(found["cash"]) == {
        "Floats": 500_00,
        "Till sales": 160_00,
        "Prizes paid": -100_00,
        "Dropped in the safe": -100_00,
    }
    assert (found["cash_expected_cents"], found["cash_counted_cents"]) == (460_00, 255_00)
    assert not_done(hall).keys() == {"games", "drawers", "variance"}


def test_a_pot_is_a_cost_as_it_grows_and_is_listed_apart_when_won(hall):
    hall.open()
    hall.start("Page 3")
    hall.complete(1, on_call=8)
    hall.claim(1)
    hall.close_part()
    found = summary(hall)
    assert figures(found["prizes"]) == {"Page 3": 50_00, "Into Letter X": 50_00}
    assert figures(found["pots_won"]) == {"Letter X": 50_00}
    assert "slip 1 ($100.00)" in not_done(hall)["prizes"]


def test_the_chairperson_signs_too(hall):
    hall.open()
    with refused("approval_needed"):
        hall.manager.post(hall.at("close/"), reason="Snow.")
    with refused("approval_refused"):
        hall.manager.post(hall.at("close/"), reason="Snow.", approval=hall.paymaster.approval)
    both = hall.hire("both", "manager", "chairperson")
    with refused("approval_refused"):
        both.post(hall.at("close/"), reason="Snow.", approval=both.approval)
    assert hall.manager.get(hall.at())["status"] == "open"

    hall.close()
    found = summary(hall)
    closing = AuditEntry.objects.get(action="session.closed")
    assert found["audit_head"] == {"number": closing.number, "hash": closing.hash}
    assert found["signatures"]["chairperson"] == "Chairperson"
    with refused("already_closed"):
        hall.close()


def test_a_variance_needs_no_reason_to_close(hall):
    hall.open()
    hall.sell()
    hall.manager.post(hall.at("end/"), reason="Snow.")
    count(hall.cashier, 3_00)
    hall.manager.post(hall.at("close/"), approval=hall.chairperson.approval)
    assert not_done(hall)["variance"] == "Cashier is $5.00 short."


def test_a_float_that_nobody_recorded_is_asked_after(hall):
    hall.open()
    hall.sell()
    assert "No float is recorded" in hall.manager.client.get("/tonight/").text
    count(hall.cashier, 108_00)
    asked = "Cashier is $100.00 over. Cashier has no float on record: is one missing?"
    assert not_done(hall)["variance"] == asked
    forgotten = {"staff_id": hall.cashier.staff.id, "amount_cents": 100_00, "before_count": True}
    hall.manager.post(hall.at("cash-moves/"), kind="float", **forgotten)
    assert "variance" not in not_done(hall)
    assert "No float is recorded" not in hall.manager.client.get("/tonight/").text


def test_an_uncounted_drawer_needs_a_reason_and_is_counted_later(hall):
    hall.open()
    hall.sell()
    hall.manager.post(hall.at("end/"), reason="Snow.")
    with refused("reason_needed") as refusal:
        hall.manager.post(hall.at("close/"), approval=hall.chairperson.approval)
    assert "Not counted: Cashier." in refusal.message
    hall.close()
    signed = summary(hall)

    hall.wait(timedelta(days=1))
    count(hall.cashier, 7_00)
    later = summary(hall)
    assert figures(later["since_close"]) == {"Cash over or short": -1_00}
    assert later | {"since_close": []} == signed
    assert hall.manager.get("over-short/", to=str(MONDAY)) == []


def test_a_manager_who_sold_does_not_see_the_cash_before_counting(hall):
    hall.open()
    move_cash(hall, "float", 50_00, hall.manager)
    for _ in ("open", "closed"):
        own = summary(hall)
        assert (own["cash_expected_cents"], own["cash"]) == (None, [])
        assert own["drawers"][0]["expected_cents"] is None
        assert summary(hall, hall.chairperson)["cash_expected_cents"] == 50_00
        if own["session"]["status"] == "open":
            hall.close()
    count(hall.manager, 50_00, approval=hall.chairperson.approval)
    assert summary(hall)["cash_expected_cents"] == 50_00
