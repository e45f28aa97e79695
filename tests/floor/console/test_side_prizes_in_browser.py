from playwright.sync_api import expect

from tests.support.own_games import add_game
from tests.support.side_prizes import side_prizes

SIDE_PRIZES = [
    {"kind": "good_neighbour", "amount_cents": 5_00},
    {"kind": "second_chance", "amounts_cents": [10_00, 30_00]},
    {"kind": "player_of_event", "amount_cents": 50_00},
]


def test_the_caller_enters_each_side_prize_by_keyboard(server, hall, console):
    parts = [{"pattern": "One Line", "prize": {"amount_cents": 20_00}}]
    add_game(hall, "Extra", 1_00, parts, side_prizes=SIDE_PRIZES)
    hall.open()
    hall.sell()
    hall.start("Extra")
    hall.call("1 16 31 46 61")
    hall.claim(1)
    hall.close_part()
    desk = console()
    expect(desk.say).to_contain_text("each good neighbour gets $5")
    desk.fits("side-prize-due")
    desk.keys("g2")
    expect(desk.say).to_contain_text("spins the wheel, for $10 or $30")
    desk.submit("g 30⇥ Wanda⏎")
    expect(desk.say).to_contain_text("we draw our Player of the Event")
    desk.keys("gy")
    expect(desk.say).to_contain_text("receipt 1 wins $50")
    desk.keys("o6y")
    expect(desk.say).to_contain_text("we draw our Player of the Event")
    given = [(each["amount_cents"], len(each["slips"])) for each in side_prizes(hall)["awards"]]
    assert given == [(5_00, 2), (30_00, 1), (50_00, 0)]
