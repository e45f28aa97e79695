from datetime import time

from django.utils import timezone
from playwright.sync_api import expect

from floor.live import process
from floor.live.roster import Screens
from games.models import CallEntry
from games.rules.record import label
from sessions.models import Incident
from tests.support.hall import MONDAY, PIN
from tests.support.processes import wait_until
from tests.support.server import following


def test_a_game_by_keyboard_from_opening_the_session(server, hall, console):
    hall.set_clock(MONDAY, time(18))
    desk = console()
    expect(desk.title).to_have_text("No session is open")
    desk.fits("no-session")
    desk.keys("n⏎")
    expect(desk.say).to_contain_text("Welcome to Evening bingo. Our next game is Mini 1")
    desk.fits("welcome")
    desk.keys("n")
    expect(desk.say).to_contain_text("We are playing One Line for $40.")

    # Typed ahead of the server, with a doubled ball, a doubled Enter and a number too high.
    desk.keys("1⏎ 16⏎ 16⏎⏎ 31⏎ 46⏎ 6⏎ 21⏎ 36⏎ 51⏎ 66⏎ 99⏎")
    desk.shows(1, 16, 31, 46, 6, 21, 36, 51, 66)
    expect(desk.problem).to_contain_text("99 was not entered. Balls run from 1 to 75.")
    desk.fits("refused")
    words = desk.page.locator("#cue").bounding_box()
    assert desk.problem.bounding_box()["y"] >= words["y"] + words["height"]

    desk.keys("b 1⏎")
    expect(desk.claims).to_contain_text("It still needs O-61.")
    expect(desk.claims.locator(".lacking")).to_have_text(["61"])
    desk.fits("not-a-bingo")
    desk.keys("61⏎ b")
    desk.fits("shout")
    desk.keys("w b 1⏎ aaa c")
    # "You didn't hear me": until the close, an earlier bingo still counts, and the asks restart.
    desk.keys("b 2⏎")
    expect(desk.claims).to_contain_text("Complete on call 9.")
    expect(desk.title).to_have_text("Ask 1 of 3")
    desk.keys("2⏎")
    expect(desk.asking).to_contain_text("second physical card?")
    desk.keys("n s")
    expect(desk.claims).to_contain_text("Same player as face 1.")
    desk.keys("s u")
    expect(desk.claims).to_contain_text("cannot be read")
    desk.keys("u")
    desk.submit("e A77⏎")
    expect(desk.claims).to_contain_text("Serial A77 was never recorded")
    expect(desk.claims.locator(".winning")).to_have_text(["6", "21", "36", "51", "66"])
    desk.fits("good-bingo")

    desk.keys("aa c⏎")
    expect(desk.title).to_have_text("Ask 3 of 3")
    desk.keys("a ⏎ a ␣ c ⎋ ⏎")
    expect(desk.title).to_have_text("Close One Line")
    desk.keys("c")
    desk.fits("confirm")
    desk.keys("⏎")
    expect(desk.say).to_contain_text("Two winners, $20 each. Our next game is Mini 2")
    desk.fits("closed")
    assert CallEntry.objects.count() == 10


def test_a_reload_and_a_second_console_are_on_the_same_ball(server, hall, console):
    hall.open()
    hall.start("Lightning")
    with following(server.url, "?screen=East"):
        wait_until(lambda: process.screens().named)
    wait_until(lambda: not process.screens().named)
    hall.wait(6)
    first = console(allow=["ERR_FAILED"])
    second = console(size=(1920, 1080), allow=["WebSocket", "ERR_CONNECTION"])
    # The answer to the first ball is lost on its way back.
    first.page.route("**/balls/", lambda route: (route.fetch(), route.abort()), times=1)
    first.keys("5⏎ 20⏎")
    expect(first.problem).to_be_empty()
    second.shows(5, 20)
    second.page.locator('#board [data-number="35"]').click()
    first.shows(5, 20, 35)
    first.page.reload()
    first.keys("50⏎")
    assert hall.game["calls"] == [5, 20, 35, 50]
    second.shows(5, 20, 35, 50)
    expect(second.page.locator("#equipment")).to_have_text("East lost at 6:00 PM")
    second.fits("1080p")
    second.page.get_by_role("button", name="East lost").click()
    expect(second.page.locator("#equipment")).to_be_empty()

    # A bingo taken elsewhere must not turn a half-typed ball into a face number.
    first.keys("3")
    second.page.get_by_role("button", name="BINGO").click()
    expect(first.asking).to_have_text("Face number")
    first.keys("⏎")
    expect(first.problem).to_contain_text("Play moved on as you typed.")
    assert [claim["face_number"] for claim in hall.game["claims"]] == [None]

    first.page.close()
    server.stop()
    expect(second.page.locator("#alerts")).to_contain_text("Out of touch with the server.")
    second.fits("stale")


def test_a_wrong_ball_is_put_right_five_balls_later(server, hall, console):
    hall.open()
    hall.start("Page 1")
    desk = console()
    desk.keys("1⏎ 16⏎ 37⏎")
    expect(desk.say).to_have_text("N-37, and it is wild. Also daub 7, 17, 27, 47, 57 and 67.")
    desk.keys("31⏎ 46⏎ 61⏎ 2⏎ 27⏎")
    expect(desk.say).to_have_text("I-27 was already called wild, so it is no call.")
    desk.keys("f 37⏎ 38")
    desk.fits("miscall")
    desk.submit("⏎")
    expect(desk.say).to_contain_text("N-37 was not drawn. The ball was N-38.")
    expect(desk.page.locator("#board .wild")).to_have_text(["8", "18", "28", "48", "58", "68"])
    desk.page.evaluate(LISTEN)
    desk.keys("vv")
    desk.submit("f ↓ 70⇥ 2⏎")
    desk.submit("f ↑ 27⏎")
    desk.keys("3⏎")
    # Taking the last ball out must not have the voice call the one before it again.
    assert desk.page.evaluate("said") == ["The voice is on.", "B, 3."]
    assert hall.game["drawn"] == [1, 16, 38, 31, 46, 61, 70, 2, 3]

    hall.wait(12)
    desk.keys("b 1⏎ aaa c⏎")
    expect(desk.say).to_contain_text("One winner, $50. We are playing Two Lines for $75.")
    desk.submit("f 61⏎ 62⏎")
    alerts = desk.page.locator("#alerts")
    expect(alerts).to_contain_text("Page 1, One Line: held for a new ruling")
    expect(alerts).to_contain_text("Face 1 is due $0.00, not $50.00. It still needs O-61.")
    link = f"/put-right/?session={hall.session['id']}"
    expect(alerts.get_by_role("link")).to_have_attribute("href", link)
    desk.fits("unsound")


def test_the_miscall_dialog_shows_a_ball_that_lands_after_it_opens(server, hall, console):
    hall.open()
    hall.start("Lightning")
    desk = console()
    desk.keys("5⏎")
    held = []
    desk.page.route("**/balls/", lambda route: held.append(route), times=1)
    with desk.page.expect_request("**/balls/"):
        desk.page.keyboard.type("20\nf")
    record = desk.page.locator("#miscall-record li")
    expect(record).to_have_count(1)
    held[0].continue_()
    expect(record).to_contain_text(["5", "20"])


def test_a_hall_that_shows_each_ball_and_takes_parts_in_any_order(server, hall, console):
    hall.set_rules(show_before_call=True, parts_in_any_order=True, ball_between_parts=True)
    hall.open()
    hall.start("Page 4")
    desk = console()
    desk.keys("9⏎ 1⏎")
    expect(desk.title).to_have_text("B-1 is showing")
    desk.shows()
    desk.keys("␣ 2⏎␣ 3⏎␣ 4⏎␣ 5⏎␣ 16⏎␣ 31⏎␣ 46⏎␣ 61⏎␣ 70⏎")
    desk.fits("showing")
    desk.keys("b → 1⏎ aaa c⏎")
    expect(desk.say).to_contain_text("Roving L is closed. One winner, $75.")
    expect(desk.title).to_have_text("O-70 is showing")
    desk.keys("b")
    expect(desk.problem).to_contain_text("Another ball must be called")


def test_another_game_a_pause_a_message_and_giving_up(server, hall, console):
    hall.open()
    desk = console()
    desk.keys("l ↓↓↓↓↓")
    desk.fits("games")
    desk.submit("⏎")
    expect(desk.title).to_have_text("Next: Lightning")
    desk.keys("n 7⏎")
    desk.submit("m Lights ⏎")
    desk.submit("p Alarm ⏎")
    desk.keys("8⏎")
    expect(desk.problem).to_contain_text("The hall is paused. Next is N, “Resume play”.")
    assert [hall.snapshot[each] for each in ("paused", "message")] == ["Alarm", "Lights"]
    desk.keys("n 81⌫⏎")
    desk.shows(7, 8)
    desk.keys("o 5")
    desk.keys("20⏎ 21⏎")
    desk.page.keyboard.press("Control+Enter")
    desk.shows(7, 8, 20, 21)
    assert CallEntry.objects.filter(late=True).count() == 2

    desk.keys("l ⏎ Blower ⏎")
    desk.page.get_by_label("PIN").fill(PIN)
    desk.submit("⏎")
    expect(desk.say).to_contain_text("Lightning cannot be finished. Our next game is Mini 1")
    assert Incident.objects.filter(text="Lightning was abandoned: Blower").exists()


LISTEN = """
    [said, notes, hushes] = [[], [], 0];
    speechSynthesis.speak = ({text}) => said.push(text);
    speechSynthesis.cancel = () => hushes++;
    OscillatorNode.prototype.start = function () { notes.push(this.frequency.value) };
    OscillatorNode.prototype.stop = () => {};
    0
"""


def test_the_server_notices_a_console_that_has_gone(server, hall, console):
    hall.open()
    desk = console()
    [station] = wait_until(lambda: process.screens().stations)
    assert station.page == "/console/"
    assert process.screens() == Screens(connected=1, stations=frozenset([station]))
    desk.page.close()
    wait_until(lambda: not process.screens().connected)
    closed_at = timezone.now()
    hall.wait(6)
    wait_until(lambda: process.screens() == Screens(console_lost_at=closed_at))


def test_auto_call_and_its_voice_are_stopped_by_a_bingo_or_a_pause(server, hall, console):
    hall.set_rules(software_draw=True)
    hall.open()
    hall.start("Lightning")
    desk = console()
    desk.page.evaluate(LISTEN)
    desk.keys("vv ␣")
    desk.submit("x 2⏎")
    hall.wait(2)
    expect(desk.page.locator("#board .called")).to_have_count(2)
    desk.fits("auto-call")
    desk.keys("b")
    hall.wait(2)
    desk.keys("w")
    expect(desk.page.locator("#next")).to_contain_text("Draw a ball")

    desk.submit("x 2⏎")
    desk.page.evaluate("hushes = 0")
    desk.submit("p ⏎")
    hall.wait(2)
    desk.keys("n")
    game = hall.game
    assert (game["auto_call_seconds"], len(game["calls"])) == (None, 2)
    said, notes, hushes = desk.page.evaluate("[said, notes, hushes]")
    assert said[1:] == [f"{label(ball).replace('-', ', ')}." for ball in game["calls"]]
    assert (notes, hushes > 0) == ([880] * 4, True)
