from refunds import services
from refunds.models import Refund
from tests.support.races import race


def refunds_made(hall):
    hall.open()
    asked = {
        "receipts": [hall.sell()["code"]],
        "items": {"6-on-regular-book": 1},
        "reason": "Emergency",
        "approval": hall.manager.approval,
    }
    other_till = hall.hire("other", "cashier")
    race(
        lambda: hall.cashier.post("refunds/", **asked),
        lambda: other_till.post("refunds/", **asked),
        pause_after=(services, "value"),
        people=[other_till],
    )
    return Refund.objects.count()


def test_one_receipt_at_two_tills_is_refunded_once(racing_hall):
    assert refunds_made(racing_hall) == 1


def test_without_the_lock_it_is_refunded_twice(unlocked_hall):
    assert refunds_made(unlocked_hall) == 2
