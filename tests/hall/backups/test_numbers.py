"""No number that may be in someone's hand is used again after a restore."""

from datetime import timedelta

import pytest

from core.inspection import find_faults
from hall.backups import numbering
from hall.backups.recovery_key import hall_key
from hall.backups.services.backups import restore
from hall.backups.writing import write_backup
from tests.accounting.books import spend
from tests.hall.backups.test_restoring import empty_the_hall
from tests.support.hall import refused
from tests.support.players import PLAYER_PIN, new_player
from tests.support.prizes import win_a_line
from verification.prizes.selectors.cheques import next_cheque_number
from verification.prizes.selectors.prizes import next_prize_number

BOOK = {"items": {"6-on-regular-book": 1}, "total_cents": 800}


def sell(hall):
    return hall.cashier.post(hall.at("sales/"), **BOOK)["number"]


def restore_from(hall, file):
    key = hall_key().printed
    empty_the_hall()
    restored = restore(file, key)
    for person in (hall.manager, hall.cashier, hall.paymaster):
        person.client.force_login(person.staff)
    return restored


def test_each_restore_of_one_backup_skips_every_number_used_since(hall, tmp_path):
    hall.open()
    assert sell(hall) == 1
    write_backup(tmp_path / "hall.zip")
    assert [sell(hall), sell(hall)] == [2, 3]
    hall.wait(60)
    assert restore_from(hall, tmp_path / "hall.zip").skipped == [
        "Receipt numbers 2 to 3601 are skipped.",
        "Prize slip numbers 1 to 360 are skipped.",
        "Refund numbers 1 to 360 are skipped.",
        "Raffle ticket numbers 1 to 18000 are skipped.",
        "Voucher numbers 1 to 180 are skipped.",
    ]
    assert [spend(hall, cents)["id"] for cents in (1_00, 2_00)] == [181, 182]
    assert [sell(hall), sell(hall), next_prize_number()] == [3602, 3603, 361]
    assert find_faults() == []
    for code, error in (
        ("R000003", "no_such_receipt"),
        ("P000001", "not_found"),
        ("RF000360", "not_found"),
    ):
        with refused(error) as refusal:
            hall.manager.get(f"codes/{code}/")
        assert "restored from a backup" in refusal.message
    assert "restored from a backup" in hall.paymaster.client.get("/payouts/?slip=P000001").text
    assert "restored from a backup" in hall.manager.client.get("/vouchers/180/print/").text
    for page in ("/tonight/dashboard/", "/backups/"):
        assert "Receipt numbers 2 to 3601 are skipped." in hall.manager.client.get(page).text

    hall.wait(60)
    restore_from(hall, tmp_path / "hall.zip")
    assert sell(hall) == 4802


@pytest.mark.parametrize("days", [400, -1, -3650])
def test_an_old_backup_or_a_wrong_clock_skips_a_years_numbers(days):
    assert numbering.count_to_skip(numbering.RECEIPTS, timedelta(days)) >= 365 * 24 * 3600 * 20


def test_a_prize_owed_in_the_backup_is_not_paid_again_unasked(hall, tmp_path):
    hall.open()
    [old] = win_a_line(hall)
    write_backup(tmp_path / "hall.zip")
    hall.paymaster.post(f"prizes/{old}/pay/")
    restore_from(hall, tmp_path / "hall.zip")
    hall.caller.client.force_login(hall.caller.staff)
    [new] = win_a_line(hall, "Mini 2")
    for number, doubts in ((new, 0), (old, 1)):
        page = hall.paymaster.client.get(f"/payouts/{number}/").text
        hall.paymaster.post(f"prizes/{number}/pay/")
        said = [
            text.count("before the hall was restored")
            for text in (page, str(hall.paymaster.questions))
        ]
        assert said == [doubts, doubts]


def test_nor_is_a_receipt_a_balance_or_a_door_prize(hall, tmp_path):
    def owed():
        player, voided, refunded = new_player(hall, paired=False), sell(hall), sell(hall)
        refund = {"receipts": [str(refunded)], "items": BOOK["items"], "reason": "Taken ill"}
        return [
            (f"receipts/{voided}/void/", {"reason": "Wrong book"}),
            ("refunds/", refund | {"approval": hall.manager.approval}),
            (player.at("cash-out/"), {"amount_cents": 5_00, "pin": PLAYER_PIN}),
        ]

    def asked(address, body):
        hall.cashier.questions.clear()
        hall.cashier.post(address, **body)
        return "before the hall was restored" in str(hall.cashier.questions)

    hall.open()
    sell(hall)
    ham = hall.caller.post(hall.at("door-prizes/"), name="A ham", amount_cents=30_00)
    old = owed()
    write_backup(tmp_path / "hall.zip")
    hall.wait(60)
    restore_from(hall, tmp_path / "hall.zip")
    assert [asked(*each) for each in (*owed(), *old, old[-1])] == [*[False] * 3, *[True] * 3, False]
    hall.paymaster.post(f"door-prizes/{ham['id']}/pay/")
    assert "A ham is from before the hall was restored" in str(hall.paymaster.questions)


def test_the_cheque_book_says_which_cheque_is_next(hall, tmp_path):
    def spoil(number):
        hall.paymaster.questions.clear()
        hall.paymaster.post("cheques/spoil/", number=number, reason="Torn")
        return len(hall.paymaster.questions)

    assert (spoil(100), next_cheque_number()) == (0, 101)
    write_backup(tmp_path / "hall.zip")
    restore_from(hall, tmp_path / "hall.zip")
    assert next_cheque_number() is None
    assert (spoil(104), next_cheque_number()) == (1, 105)
    assert (spoil(105), spoil(102), next_cheque_number()) == (0, 1, 106)
    assert "101" in hall.paymaster.client.get("/cheques/").text.partition("Not in the register")[2]
