from playwright.sync_api import expect

from games.models import GamePaper, Perm
from tests.support.cash import deliver, hand
from tests.support.hall import MONDAY, PIN


def test_albertas_check_and_close_with_a_bad_bingo_among_them(server, alberta, console):
    hall = alberta
    hall.session = hall.manager.post("sessions/", session_type="evening", business_date=str(MONDAY))
    receipt = hall.sell()["code"]
    desk = console()
    desk.keys("n")
    desk.keys("␣⇥ ␣⇥ ␣⇥ Pat")
    desk.fits("equipment")
    desk.keys("⏎")
    desk.page.get_by_label("PIN").fill(PIN)
    desk.submit("⏎")
    desk.keys("n 1⏎ 16⏎ 31⏎ 46⏎ 61⏎ b b")
    desk.shows(1, 16, 31, 46, 61)
    expect(desk.say).to_contain_text("I have two bingos on One Line. Are there any other bingos?")
    desk.fits("alberta-ask")
    desk.keys("aa c⏎")
    expect(desk.problem).to_contain_text("Wait 4 s more")
    expect(desk.page.locator("#pace")).to_contain_text("Silence")
    hall.wait(4)
    expect(desk.problem).to_be_empty()
    desk.keys("c⏎ 1⏎")
    expect(desk.say).to_contain_text("the face number and the receipt, please.")
    expect(desk.asking).to_have_text("Receipt for face 1")
    desk.keys("99⏎")
    expect(desk.problem).to_contain_text("There is no receipt 99.")
    desk.keys(f"{receipt}⏎")
    expect(desk.say).to_contain_text("That is a good bingo.")
    expect(desk.problem).to_be_empty()
    expect(desk.page.locator("#pace")).to_contain_text("Face on show")
    desk.fits("alberta-verify")
    hall.wait(3)
    desk.keys("2⏎ s")
    expect(desk.say).to_contain_text("the game is open again. I have one bingo on One Line.")
    desk.keys("aa")
    hall.wait(4)
    desk.keys("c⏎")
    expect(desk.say).to_contain_text("One winner, $40.")
    desk.keys("b")
    expect(desk.problem).to_contain_text("That part is closed.")


def test_one_key_picks_the_paper_and_a_dual_dab_face_shows_its_pairs(server, hall, console):
    hall.open()
    hall.start("Page 6")
    dual = Perm.objects.get(dual=True)
    GamePaper.objects.filter(game=hall.game_id, product="jackpot").update(perm=dual)
    desk = console()
    desk.keys("1⏎ b 101⏎")
    expect(desk.page.locator("#next")).to_contain_text("6 ON Regular Book or 9 ON Regular Book")
    desk.fits("paper")
    desk.keys("2")
    expect(desk.claims.locator(".square.dual")).to_have_count(24)
    desk.fits("dual")


def test_a_face_with_no_perm_is_called_back(server, hall, console):
    hall.open()
    hand(hall, "issue", deliver(hall, "mini-book", "K7"), hall.runner, 1, 40)
    desk = console()
    expect(desk.claims).to_contain_text("Yet to report their sales: Runner.")
    desk.fits("runners")
    desk.keys("n 1⏎ 16⏎ 31⏎ 46⏎ 61⏎")
    desk.keys("b k")  # K is typed before the server has answered B.
    expect(desk.page.locator("#call-back")).to_be_visible()
    desk.keys("⎋ 5000⏎")
    expect(desk.problem).to_contain_text("use a manual call-back")
    squares = [column * 15 + row + 1 for row in range(5) for column in range(5)]
    desk.keys(f"k 5000⇥ Pat⇥ Lee⇥⇥ {'⏎'.join(map(str, squares[:12] + squares[13:]))}")
    desk.fits("call-back")
    expect(desk.page.locator("#call-back")).not_to_contain_text("Key every square")
    desk.submit("⏎")
    expect(desk.claims).to_contain_text("Good bingo")
    expect(desk.claims).to_contain_text("Serials issued: K7.")
    (claim,) = hall.caller.get("console/")["play"]["claims"]
    assert (claim["face_number"], claim["call_back"]["neutral_player"]) == (5000, "Pat")
