"""A player wins a linked game on a device, and the money reaches their account."""

import re

from playwright.sync_api import expect

from links.play.rules import host
from tests.devices.test_in_a_browser import PHONE, daub, device
from tests.links.play.nights import FACE_1, Following, Hosting
from tests.links.program.programs import NAME
from tests.links.support import bring_back, cut_off
from tests.support.players import new_player

# This gives the strip's words while a linked game (2) or another (3) follows linked game 1.
STRIP_AFTER_A_RESULT = """async () => {
    const { linkNews } = await import("/static/links/live/monitor.js");
    const won = { game_id: 1, result: { at: new Date().toISOString(), words: "Won." } };
    const link = { games: [won, { game_id: 2 }] };
    return [2, 3].map((id) => linkNews({ link, game: { id } }, false, Date.now()).others);
}"""
NEWS_OF_TWO_PRIZES = """async () => {
    const shares = ["In-hall", "Main"].map((name) => ({ name, winners: 1, each_cents: 500 }));
    (await import("/static/devices/state.js")).state.hall = { result: { shares } };
    return (await import("/static/devices/news.js")).news(null).text;
}"""


def top_row(player):
    return [held[0] for held in player.faces(NAME)[0]["squares"][:5]]


def win_on_a_device(night, new_page):
    player = new_player(night.hall, 100_00)
    player.buy(NAME)
    balls = top_row(player)
    page = device(new_page, player, PHONE)
    night.begin().call(balls)
    daub(page, night.hall)
    page.click("#bingo")
    expect(page.locator("#news")).to_contain_text("Good bingo")
    night.hall.close_part()
    expect(page.locator("#news")).to_contain_text("You won $41.00! It is held for the link")
    expect(page.locator("#balance")).to_have_text("$0.00")
    return page


def test_a_hosts_player_is_paid_and_takes_no_part_while_it_calls_on(hall, new_page):
    night = Hosting(hall, sheets=0, sales=(900_00,))
    page = win_on_a_device(night, new_page)
    night.has_none(2)
    night.do("close")
    night.call(hall.game["to_come"][:1])
    assert not hall.snapshot["game"]["takes_bingo"]
    expect(page.locator("#news")).to_have_text("You won $181.00! It is on your balance.")
    expect(page.locator("#balance")).to_have_text("$181.00")
    expect(page.locator("#title")).to_contain_text("Next:")


def test_a_members_player_hears_of_the_main_prize_during_the_next_game(hall, new_page):
    night = Following(hall, sheets=0)
    page = win_on_a_device(night, new_page)
    hall.start("Page 2")
    night.host_has_none()
    night.host(host.award)
    expect(page.locator("#news")).to_have_text("You won $895.00! It is on your balance.")
    expect(page.locator("#balance")).to_have_text("$895.00")


def test_the_rooms_news_neither_hides_a_wait_nor_misleads(hall, new_page):
    night, player = Hosting(hall), new_player(hall, 100_00)
    player.buy(NAME)
    monitor, page = new_page(None, "/monitor/"), device(new_page, player, PHONE)
    expect(page.locator("#faces")).to_contain_text("Needs")
    night.begin().call([1])
    hall.correct(1, 2)
    cut_off(night.link, 2)
    for news in (monitor.locator("#strip"), page.locator("#news")):
        expect(news).to_contain_text(re.compile("Correction.*B-2.*Waiting for North to reconnect"))

    bring_back(night.link, 2)
    night.all_show()
    night.call(FACE_1)
    night.win(1)
    expect(page.locator("#faces")).to_contain_text("Buy them here")  # None is still to play.
    assert monitor.evaluate(STRIP_AFTER_A_RESULT) == [[], ["Won."]]
    assert page.evaluate(NEWS_OF_TWO_PRIZES) == "In-hall: 1 winner, $5; Main: 1 winner, $5"


def test_a_device_is_told_that_a_new_ruling_has_cancelled_its_slip(hall):
    night, player = Hosting(hall, sheets=0), new_player(hall, 100_00)
    player.buy(NAME)
    night.begin().call(top_row(player))
    player.bingo()
    hall.close_part()
    hall.correct(top_row(player)[0], action="remove", who=hall.manager)
    told = player.get("play/")["changed"]
    hall.apply_ruling()
    own = player.get("play/")
    assert (own["prizes"][0]["status"], own["changed"] > told) == ("cancelled", True)
