"""The house rules that count days."""

from datetime import date, time

from tests.support.hall import refused


def test_a_hall_can_leave_its_closed_days_out_of_a_count(hall):
    hall.set_rules(closed_days_count=False)
    hall.manager.post("pots/letter-x/opening/", balance_cents=1000_00)
    counts = []
    for name, day in (("Evening", 1), ("Matinee", 4), ("Evening", 4), ("Evening", 9)):
        hall.open(name, date(2027, 3, day))
        counts.append(hall.pot("Letter X")["count"])
        hall.play("Page 3")
        hall.close()
    assert counts == [8, 9, 9, 10]


def test_a_hall_can_give_longer_to_collect_a_refund(hall):
    def refund():
        body = {"reason": "Snow", "approval": hall.manager.approval, "receipts": [1]}
        return hall.cashier.post("refunds/", items={"6-on-regular-book": 1}, **body)

    hall.set_rules(refund_days=5)
    hall.open()
    hall.sell(quantity=2)
    hall.close()
    hall.set_clock(date(2027, 3, 6), time(23))
    assert refund()["total_cents"] == 8_00
    hall.set_clock(date(2027, 3, 7), time(9))
    with refused("too_late"):
        refund()
