import pytest

from tests.support.hall import refused
from tests.support.players import new_player
from tests.support.prizes import FRO_CLEAR, SIGNED, slips, win_a_line, win_the_loonie


def win_the_loonie_on_a_device(hall):
    hall.open()
    player = new_player(hall)
    player.buy()
    player.buy("Loonie Pot Ticket")
    face = player.faces("Page 2")[0]
    *first, last = [held[0] for held in face["squares"][:5]]
    indicator = next(ball for ball in range(1, 76) if [ball] not in face["squares"])
    hall.indicator(indicator)
    hall.start("Page 2")
    hall.call([*first, indicator, last])
    player.bingo()
    [number] = slips(hall.close_part())
    return player, number


def control_sheet(hall):
    return hall.manager.client.get("/pots/loonie/sheet/").content.decode()


def test_the_control_sheet_says_that_a_pot_went_to_an_account(hall):
    win_the_loonie_on_a_device(hall)
    assert "$100.00, credited to the player’s account." in control_sheet(hall)


@pytest.mark.parametrize(
    ("how", "credited", "said"),
    [
        ({"method": "cash"}, 0, "paid in cash"),
        ({"method": "cheque", "cheque_number": 9}, 0, "cheque 9 for $150.00"),
        ({"method": "balance"}, 150_00, "credited to the player’s account"),
    ],
)
def test_in_alberta_the_winner_of_a_pot_chooses(alberta, how, credited, said):
    player, number = win_the_loonie_on_a_device(alberta)
    alberta.paymaster.post(f"prizes/{number}/holds/signature/", **SIGNED, card_inspected=True)
    assert player.balance == 40_00
    alberta.paymaster.post(f"prizes/{number}/pay/", **how)
    assert player.balance == 40_00 + credited
    assert said in control_sheet(alberta)
    snapshot = alberta.snapshot
    assert snapshot["version"] in [version for _, version in snapshot["changed_accounts"]]


def test_the_control_sheet_says_what_was_withheld(hall):
    hall.manager.post("pots/loonie/opening/", balance_cents=2_000_00)
    hall.open()
    [number] = win_the_loonie(hall, True)
    check = FRO_CLEAR | {"result": "withhold", "withheld_cents": 300_00}
    hall.paymaster.post(f"prizes/{number}/holds/fro/", **check)
    hall.paymaster.post(f"prizes/{number}/pay/")
    assert "paid in cash, after $300.00 was withheld from the slip." in control_sheet(hall)


def test_a_paper_winner_has_no_account_to_credit(hall):
    hall.open()
    [number] = win_a_line(hall)
    with refused() as refusal:
        hall.paymaster.post(f"prizes/{number}/pay/", method="balance")
    assert "not won on a player's account" in refusal.fields["method"]
