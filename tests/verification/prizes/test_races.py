from ledger.selectors import balance
from tests.support.cash import move_cash
from tests.support.prizes import win_a_line
from tests.support.races import race
from verification.prizes.models.payments import Payment
from verification.prizes.services import payouts


def payments_and_owed(hall):
    hall.open()
    win_a_line(hall)
    move_cash(hall, "float", 40_00, hall.runner)
    for payer in (hall.paymaster, hall.runner):  # Signing in writes, so it goes before the race.
        assert payer.get("prizes/1/")["status"] == "owed"
    race(
        lambda: hall.paymaster.post("prizes/1/pay/"),
        lambda: hall.runner.post("prizes/1/pay/"),
        pause_after=(payouts, "require_owed"),
    )
    return Payment.objects.count(), balance("prizes_owed")


def test_a_prize_at_the_desk_and_the_seat_at_once_is_paid_once(racing_hall):
    assert payments_and_owed(racing_hall) == (1, 0)


def test_without_the_lock_it_is_paid_twice(unlocked_hall):
    assert payments_and_owed(unlocked_hall) == (2, -40_00)
