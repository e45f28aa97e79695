import json
from random import Random

import pytest
from playwright.sync_api import expect

from games.models import Pattern
from games.rules.faces import check_face, generate_faces
from games.rules.record import Calling
from sales.accounts.selectors.dealt import has_acknowledged
from tests.support.hall import SampleHall
from tests.support.keyboard import type_by_hand
from tests.support.players import PLAYER_PIN, balls_needed, call_until_it_wins, new_player
from tests.support.processes import wait_until

PHONE, TABLET = (390, 664), (1180, 740)  # Less the browser's own bars.
OFFLINE = ["ERR_INTERNET_DISCONNECTED", "ERR_FAILED", "WebSocket"]


@pytest.fixture
def hall(server, clock):
    sample = SampleHall(clock)
    sample.open()
    yield sample
    sample.assert_books_are_sound()


def device(new_page, player, size, **options):
    """Paired by the address in the QR code."""
    page = new_page(None, f"/play/#{player.pairing_code()}", size=size, **options)
    expect(page.locator("#balance")).to_contain_text("$")
    return page


def dealt(hall, game):
    player = new_player(hall)
    player.buy()
    return player, player.faces(game)[0]


def daub(page, hall):
    expect(page.locator("#calls strong")).to_have_text(f"Call {len(hall.game['calls'])}")
    page.click("#daub")
    expect(page.locator("#daub")).to_contain_text("All daubed")


@pytest.mark.parametrize("size", [PHONE, TABLET])
def test_a_correction_an_unacknowledged_claim_and_a_win(hall, new_page, size):
    player, face = dealt(hall, "Page 2")
    page = device(new_page, player, size)
    news, mine = page.locator("#news"), page.locator(f"[data-face='{face['number']}']")
    hall.start("Page 2")
    *first, last = balls_needed(hall, face)
    wrong = next(ball for ball in range(1, 76) if [ball] not in face["squares"])
    asked = []
    expect(page.locator("#title")).to_contain_text("Page 2")
    page.on("request", lambda request: asked.append(request.url.partition("/api/v1/")[2]))
    hall.call([*first, wrong])
    expect(mine).to_have_attribute("data-needs", "4")
    daub(page, hall)
    expect(mine).to_have_attribute("data-needs", "1")
    expect(page.locator("#spoken")).to_contain_text("Your best face needs")
    assert [address for address in asked if address] == []

    hall.correct(wrong, last)
    expect(news).to_contain_text("Correction")
    expect(page.locator("#daub")).to_contain_text("Corrected")
    page.click("#bingo")
    expect(news).to_contain_text("Press Daub, then BINGO again")

    daub(page, hall)
    expect(news).to_contain_text("You have a bingo")
    for width, height in (size[::-1], size, size[::-1], size):
        page.set_viewport_size({"width": width, "height": height})
        for whole in ("#faces .face >> nth=0", "#news p", "#daub", "#bingo"):
            expect(page.locator(whole)).to_be_in_viewport(ratio=0.99)
        if (width, height) == size:
            page.get_by_role("button", name="Large print").click()
    expect(page.locator("#faces li").first).to_have_attribute("data-needs", "0")
    assert [claim["status"] for claim in hall.game["claims"]] == ["invalid"]
    page.click("#bingo")
    expect(news).to_contain_text("Good bingo")
    hall.close_part()
    expect(news).to_contain_text("You won $50.00")
    expect(page.locator("#balance")).to_have_text("$92.00")


@pytest.mark.parametrize("size", [PHONE, TABLET])
def test_a_dropped_network_a_reload_and_a_swap(hall, new_page, size):
    player, face = dealt(hall, "Page 2")
    account_id = player.get("play/")["account"]["id"]
    page = device(new_page, player, size, allow=OFFLINE)
    network, sockets = {"up": True}, []

    def relay(socket):
        sockets.append(socket)
        return socket.connect_to_server() if network["up"] else None

    page.route_web_socket("**/ws/hall/**", relay)
    page.route("**/api/**", lambda route: route.continue_() if network["up"] else route.abort())
    page.reload()
    hall.start("Page 2")
    hall.call(balls_needed(hall, face)[:2])
    expect(page.locator("#calls strong")).to_have_text("Call 2")

    network["up"] = False
    sockets[-1].close()
    expect(page.locator("#news")).to_contain_text("Offline")
    page.click("#daub")
    call_until_it_wins(hall, face)
    network["up"] = True
    sockets[-1].close()
    expect(page.locator("#daub")).to_contain_text("2 new calls")
    before = page.locator("#faces").inner_html()
    with page.expect_response("**/api/v1/play/"):
        page.reload()
    expect(page.locator("#daub")).to_contain_text("2 new calls")
    assert page.locator("#faces").inner_html() == before

    daub(page, hall)
    wait_until(lambda: has_acknowledged(account_id, hall.game_id, hall.game["calls"]))
    before = page.locator("#faces").inner_html()
    spare = new_page(None, "/play/", size=size)
    expect(spare.locator("#code")).to_be_focused()
    type_by_hand(spare, code := player.pairing_code())
    spare.get_by_role("button", name="Start playing").click()
    expect(page.locator("#farewell")).to_contain_text("moved to another device")
    expect(spare.locator("#news")).to_contain_text("You have a bingo")
    assert spare.locator("#faces").inner_html() == before
    with spare.expect_response("**/api/v1/play/"):
        spare.goto(f"/play/#{code}")  # The same slip, scanned again.
    expect(spare.locator("#balance")).to_have_text("$42.00")
    expect(spare.locator("#news")).to_contain_text("You have a bingo")
    spare.click("#bingo")
    expect(spare.locator("#news")).to_contain_text("Good bingo")


def test_the_shop_the_limit_and_a_pre_called_game(hall, new_page):
    player, _ = dealt(hall, "Page 1")
    page = device(new_page, player, PHONE)
    hall.precall()
    page.get_by_role("tab", name="Shop").click()
    page.get_by_role("button", name="Buy Bonanza").click()
    page.get_by_role("button", name="One more").click()
    page.get_by_role("button", name="Buy for $1.00").click()
    expect(page.locator("#balance")).to_have_text("$41.00")
    page.get_by_role("tab", name="Account").click()
    expect(page.locator("#statement li").first).to_contain_text("-$1.00")
    page.get_by_label("Most to spend").fill("10")
    page.get_by_role("button", name="Set my limit").click()
    expect(page.get_by_role("dialog")).to_contain_text("a spending limit of $10.00 a day?")
    page.get_by_role("button", name="Yes, $10.00 a day").click()
    expect(page.locator("#limit-now")).to_contain_text("$10.00 a day. You have spent $9.00")
    page.get_by_role("tab", name="Receipts").click()
    expect(page.locator("#receipts-list")).to_contain_text("2 × Bonanza")

    page.get_by_role("tab", name="Faces").click()
    hall.start("Page 1")
    hall.call("1 2 13")
    expect(page.locator("#news")).to_contain_text("Wild numbers: 3, 23")
    expect(page.locator("#daub")).to_contain_text("10 new calls")
    page.get_by_role("button", name="Your Bonanza faces").click()
    expect(page.locator("#daub")).to_contain_text("48 new calls")
    expect(page.locator("#bingo")).to_be_disabled()
    hall.call("4")
    expect(page.locator("#title")).to_contain_text("Page 1")
    expect(page.locator("#spoken")).to_have_text("B-4. Call 11. 11 to daub.")

    page.get_by_role("tab", name="Account").click()
    page.get_by_label("Your PIN").fill(PLAYER_PIN)
    page.get_by_role("button", name="Exclude myself").click()
    page.get_by_role("button", name="Yes, exclude me").click()
    expect(page.locator("#farewell")).to_contain_text("Your break from play has begun")


def test_the_device_daubs_as_the_server_verifies(hall, new_page):
    rng = Random(7)
    patterns = [list(pattern.ways) for pattern in Pattern.objects.all()]
    cases, expected = [], []
    for place in range(4_000):
        [squares] = generate_faces(1, dual=place % 4 == 0, rng=rng)
        drawn = rng.sample(range(1, 76), rng.randint(0, 75))
        calls = Calling(rng.choice([None, 1, 3])).record(drawn).calls
        verdict = check_face(squares, patterns[place % len(patterns)], calls)
        cases.append([squares, place % len(patterns), calls])
        expected.append([verdict.covered, verdict.missing, verdict.completed_on is not None])
    found = new_page(None, "/play/").evaluate(
        """async (text) => {
            const [patterns, cases] = JSON.parse(text);
            const { mark } = await import("/static/devices/daubing.js");
            return JSON.stringify(cases.map(([squares, pattern, calls]) => {
                const called = new Set(calls);
                const { covered, missing, needs } = mark(squares, patterns[pattern], called);
                return [covered, missing, needs === 0];
            }));
        }""",
        json.dumps([patterns, cases]),
    )
    assert json.loads(found) == expected
    assert 500 < sum(wins for *_, wins in expected) < 3_500
