"""A night with a little of everything, whose figures are worked out in test_figures.py."""

from tests.support.cash import count, deliver, hand, move_cash, own_drawer
from tests.support.hall import MONDAY
from tests.support.prizes import FRO_CLEAR, set_prize, win_a_line


def sell_and_play(hall, name="Evening", day=MONDAY):
    hall.open(name, day)
    lot = deliver(hall, serial=f"S{hall.session['id']}")
    hand(hall, "issue", lot, hall.runner, 1, 50)
    move_cash(hall, "float", 200_00, hall.cashier)
    hall.sell(quantity=10)
    leaving = hall.sell()
    ticket = [hall.sell(), hall.sell("Loonie Pot Ticket", 10, book_seen=True)]
    hall.sell("Mini Book", 10, book_seen=True)
    mistake = hall.sell("9 ON Regular Book")
    hall.cashier.post(f"receipts/{mistake['number']}/void/", reason="Wrong key.")
    hall.runner.post(hall.at("floor-sales/"), items={"share-the-wealth": 20})
    hand(hall, "return", lot, hall.runner, 21, 50)
    refund(hall, leaving)
    (mini,) = win_a_line(hall)
    hall.manager.post(
        f"prizes/{mini}/pay/", method="cheque", cheque_number=100 + hall.session["id"]
    )
    hall.indicator(9)
    hall.start("Page 2")
    hall.call("1 16 31 46 8")
    hall.correct(8, 9)
    hall.call("61")
    hall.claim(1, ticket)
    hall.close_part()
    hall.manager.post(
        "incidents/", session_id=hall.session["id"], kind="other", text="A <fuse> blew."
    )


def refund(hall, receipt):
    handed_back = {"receipts": [str(receipt["number"])], "items": {"6-on-regular-book": 1}}
    hall.cashier.post(
        "refunds/",
        **handed_back,
        reason="Ill.",
        approval=hall.manager.approval,
    )


def count_and_close(hall):
    """The cashier is $5 short."""
    assert own_drawer(hall.cashier)["expected_cents"] is None
    count(hall.cashier, 333_00)
    count(hall.runner, 20_00)
    hall.close()


def play_night(hall, name="Evening", day=MONDAY):
    sell_and_play(hall, name, day)
    count_and_close(hall)


def play_to_a_held_prize(hall, day):
    """A $1,000 prize, of which $300 is withheld. It answers with the slip's number."""
    set_prize("warm-ups", kind="fixed", amount_cents=1_000_00)
    hall.open("Matinee", day)
    hall.sell("Warm-Ups", 2, book_seen=True)
    (slip,) = win_a_line(hall, "Warm-Ups")
    check = FRO_CLEAR | {"result": "withhold", "withheld_cents": 300_00}
    hall.paymaster.post(f"prizes/{slip}/holds/fro/", **check)
    hall.paymaster.post(f"prizes/{slip}/pay/", method="cheque", cheque_number=500 + slip)
    return slip
