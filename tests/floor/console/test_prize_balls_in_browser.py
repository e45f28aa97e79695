from playwright.sync_api import expect

from tests.support.prizes import set_prize
from tests.verification.prizes.test_prizes_by_balls import set_bonuses


def test_the_caller_draws_a_gold_ball_and_a_super_ball(server, hall, console):
    set_prize("mini-1", kind="super_ball", times_cents=2_00, ball="drawn")
    set_bonuses({"gold_balls": 1, "times": 2})
    hall.open()
    desk = console()
    expect(desk.title).to_have_text("Draw the Gold Ball")
    desk.keys("9⏎ z 5⏎")
    expect(desk.say).to_contain_text("The Gold Ball is B-5.")
    desk.keys("63⏎")
    expect(desk.say).to_contain_text("The Super Ball is O-63.")
    desk.fits("prize-balls-drawn")
    desk.keys("n")
    expect(desk.say).to_contain_text("for $126, as the Super Ball is O-63.")
    desk.keys("1⏎ 2⏎ 3⏎ 4⏎ 5⏎ b 1⏎")
    expect(desk.claims).to_contain_text("B-5 is a bonus ball: 2 times the share.")
    desk.fits("bonus-ball")
