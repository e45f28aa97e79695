"""Fallback sheets, and the winners who were paid from them."""

import re
from html import unescape

import pytest

from ledger import accounts
from ledger.selectors import balance
from sales.cash.models.drawers import Drawer
from sessions.models import Incident
from tests.support.cash import count, move_cash
from tests.support.hall import refused
from tests.support.prizes import FRO_CLEAR, set_prize, slips, win_the_loonie


def sheet_for(hall, game):
    page = hall.caller.client.get(f"/put-right/{hall.session['id']}/ball-sheets/").content.decode()
    sections = unescape(page).split('<section class="ball-sheet">')
    texts = [" ".join(re.sub(r"<[^>]+>", " ", each).split()) for each in sections]
    return next(text for text in texts if text.startswith(game))


def test_a_sheet_printed_before_sales_gives_rules_blanks_jackpots_and_counts(hall):
    set_prize(
        "mini-1",
        kind="attendance",
        amount_cents=50_00,
        steps=[{"from_players": 90, "amount_cents": 75_00}],
    )
    hall.open()
    assert "Jackpot, in 50 calls: $2,000 Consolation: $300" in sheet_for(hall, "Super Jackpot")
    assert "50 ASK" in sheet_for(hall, "Super Jackpot")
    bonanza = sheet_for(hall, "Bonanza")
    assert "Jackpot, in 50 calls: 10% of Bonanza sales = $________" in bonanza
    assert "Consolation: 50% of Bonanza sales = $________" in bonanza
    assert "$50; $75 with 90 players = $________" in sheet_for(hall, "Mini 1")
    assert "Loonie game" not in sheet_for(hall, "Mini 1")
    assert "At $5,000 or more, the Loonie MUST GO on this part" in sheet_for(hall, "Page 5")
    hall.indicator(9)
    assert "Loonie game: a bingo complete on the call after the indicator, B-9" in sheet_for(
        hall, "Page 2"
    )


def win_from_a_sheet(hall, cents=100_00):
    set_prize("mini-1", amount_cents=cents)
    hall.open()
    move_cash(hall, "float", 300_00, hall.runner)
    hall.game_id = hall.listed("Mini 1")["id"]
    hall.caller.post(hall.in_game("late-balls/"), call_number=1, balls=[1, 16, 31, 46, 61])
    hall.claim(1)
    [number] = slips(hall.close_part())
    return f"prizes/{number}/"


def cash_of(person):
    return sum(balance(drawer.account) for drawer in Drawer.objects.filter(staff=person.staff))


@pytest.mark.parametrize(
    ("handed", "lost", "still_owed"), [(100_00, 0, []), (110_00, 10_00, []), (90_00, 0, [10_00])]
)
def test_the_cash_leaves_whoever_paid_and_a_wrong_sum_is_put_right(hall, handed, lost, still_owed):
    prize = win_from_a_sheet(hall)
    sheet = {"staff_id": hall.runner.staff.id, "paid_cents": handed}
    with refused("approval_needed"):
        hall.paymaster.post(f"{prize}already-paid/", **sheet)
    paid = hall.paymaster.post(f"{prize}already-paid/", **sheet, approval=hall.manager.approval)
    assert (paid["payment"]["by"], paid["payment"]["paid_cents"]) == ("Runner", handed)
    assert (abs(cash_of(hall.runner)), cash_of(hall.paymaster)) == (300_00 - handed, 0)
    assert abs(balance(accounts.ERRORS)) == lost
    owed = hall.paymaster.get("prizes/", status="owed")
    assert [each["amount_cents"] for each in owed] == still_owed
    with refused("already_paid"):
        hall.paymaster.post(f"{prize}pay/")


def test_a_drawer_counted_short_by_the_prize_comes_right(hall):
    prize = win_from_a_sheet(hall)
    count(hall.runner, 200_00)
    shortage = accounts.over_short(hall.runner.staff.id)
    assert abs(balance(shortage)) == 100_00
    hall.manager.post(f"{prize}already-paid/", staff_id=hall.runner.staff.id)
    assert balance(shortage) == 0


def test_paying_a_win_from_a_sheet_asks_first(hall):
    prize = win_from_a_sheet(hall)
    hall.runner.post(f"{prize}pay/")
    assert "may have been paid already" in str(hall.runner.questions[-1])


def test_a_check_that_was_left_out_needs_a_manager_and_is_on_record(hall):
    prize = win_from_a_sheet(hall, 1000_00)
    with refused("approval_needed"):
        hall.paymaster.post(f"{prize}already-paid/")
    hall.paymaster.post(f"{prize}already-paid/", approval=hall.manager.approval)
    assert "paid without ID and an FRO check" in Incident.objects.get().text


def test_a_check_that_was_made_is_kept_with_what_it_withheld(hall):
    prize = win_from_a_sheet(hall, 1000_00)
    check = FRO_CLEAR | {"result": "withhold", "withheld_cents": 300_00}
    hall.paymaster.post(f"{prize}holds/fro/", **check)
    payment = hall.paymaster.post(f"{prize}already-paid/", cheque_number=71)["payment"]
    assert (payment["paid_cents"], payment["withheld_cents"]) == (700_00, 300_00)
    assert (payment["cheque_number"], Incident.objects.count()) == (71, 0)


def test_an_unsigned_ticket_is_ruled_on_first(hall):
    hall.open()
    [number] = win_the_loonie(hall, False)
    with refused("prize_held"):
        hall.manager.post(f"prizes/{number}/already-paid/")
