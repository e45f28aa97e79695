"""The monitors in a browser, following the sample hall through the real server."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.prizes import set_prize
from tests.support.server import running_server

TOP_ROW_OF_FACE_1 = (1, 16, 31, 46, 61)
BOTH_DIAGONALS_OF_FACE_1 = (1, 17, 49, 65, 5, 19, 47, 61)


@pytest.fixture
def monitor(new_page):
    def open_monitor(query="", size=(1280, 720), **options):
        options.setdefault("reduced_motion", "reduce")
        return new_page(None, f"/monitor/{query}", size=size, **options)

    return open_monitor


def test_the_room_follows_a_game_from_the_countdown_to_its_winner(hall, monitor):
    hall.open()
    page = monitor("?layout=flashboard")
    expect(page.locator("#poster")).to_contain_text("Eyes down at 7:00 PM")
    expect(page.locator("#aside")).to_contain_text("6 ON Regular Book$8.00")

    hall.indicator(16)
    hall.start("Page 1")
    expect(page.locator("#game")).to_contain_text("Page 1blueOne Line$50")
    hall.call([1, 16, 31])
    expect(page.locator("#ball").get_by_role("img")).to_have_accessible_name("N-31")
    expect(page.locator("#board .wild")).to_have_text(["11", "21", "41", "51", "61", "71"])
    expect(page.locator("#calls .tally")).to_have_text("9")
    expect(page.locator("#lucky")).to_have_text("IndicatorI16Loonie numberN31")

    hall.claim(1)
    expect(page.locator("#verdict")).to_contain_text("Needs G-46")
    expect(page.locator("#verdict .lacking")).to_have_text(["46"])

    hall.call([45])
    expect(page.locator("#verdict")).to_be_hidden()
    hall.correct(45, 46)
    expect(page.locator("#strip")).to_contain_text("Correction")
    expect(page.locator("#board .called")).to_have_text(["1", "16", "31", "46"])

    hall.claim(1)
    expect(page.locator("#verdict .winning")).to_have_text([str(n) for n in TOP_ROW_OF_FACE_1])
    hall.close_part()
    expect(page.locator("#verdict")).to_have_text("One Line1 winner$50")
    expect(page.locator("#game")).to_contain_text("Two Lines$75")
    expect(page.locator("#overlay")).to_be_hidden()


def test_a_long_name_for_goods_stays_inside_the_winners_panel(hall, monitor):
    turkey = "A Christmas turkey with all the trimmings"
    set_prize("mini-1", kind="merchandise", merchandise=turkey, amount_cents=60_00)
    hall.open()
    page = monitor("?layout=flashboard")
    hall.start("Mini 1")
    hall.win_part()
    expect(page.locator("#verdict").get_by_text(turkey)).to_be_in_viewport(ratio=0.99)


def test_a_late_ticket_is_celebrated_over_the_game_in_play(hall, monitor):
    hall.open()
    hall.indicator(9)
    ticket = hall.sell("Loonie Pot Ticket", book_receipt=hall.sell()["code"])
    hall.start("Page 2")
    hall.call("1 16 31 46 9 61")
    claim = hall.claim(1)
    hall.close_part()
    hall.play("Page 2")
    hall.start("Lightning")
    hall.wait(60)
    page = monitor()
    expect(page.locator("#game")).to_contain_text("Lightning")
    expect(page.locator("#overlay")).to_be_hidden()

    proof = {"receipts": [ticket["code"]], "ticket_signed": True}
    hall.caller.post(f"claims/{claim['id']}/late-ticket/", **proof)
    expect(page.locator("#overlay")).to_contain_text("Loonie$100")
    hall.wait(5)
    hall.call("6")
    expect(page.locator("#overlay")).to_be_hidden()


def test_a_pot_is_celebrated_and_then_the_next_game_is_billed(hall, monitor):
    hall.open()
    page = monitor("?layout=flashboard", size=(720, 1280))
    hall.start("Page 3")
    expect(page.locator("#game")).to_contain_text("$50in 8 calls, plus $50")
    hall.call(BOTH_DIAGONALS_OF_FACE_1)
    hall.claim(1)
    expect(page.locator("#verdict")).to_contain_text("Wins Letter X")
    hall.close_part()
    expect(page.locator("#overlay")).to_contain_text("JACKPOT!Letter X$50")
    assert page.evaluate("document.getAnimations().length") == 0

    hall.wait(60)
    hall.manager.put("message/", text="<b>Tea</b> is served")
    expect(page.locator("#strip")).to_have_text("<b>Tea</b> is served")
    expect(page.locator("#overlay")).to_be_hidden()
    expect(page.locator("#poster")).to_contain_text("Up next")
    expect(page.locator("#board")).to_be_hidden()
    expect(page.locator("[data-pot=letter-x]")).to_contain_text("WON")


def test_pots_move_as_the_tills_sell_and_bonanza_stays_on_show(hall, monitor):
    hall.open()
    page = monitor()
    page.get_by_label("Name this screen").fill("Lobby & bar")
    with page.expect_websocket(lambda socket: socket.url.endswith("?screen=Lobby+%26+bar")):
        page.get_by_role("button", name="Prices and jackpots").click()
    hall.cashier.post(hall.at("sales/"), items={"bonanza": 90}, total_cents=4500, book_seen=True)
    expect(page.locator("[data-pot=bonanza]")).to_have_text("Bonanza$4.50Estimatein 50 calls")

    hall.indicator(7)
    expect(page.locator("[data-pot=loonie]")).to_contain_text("Indicator B-7")
    hall.precall("1-48")
    expect(page.locator("#strip span span")).to_have_text([str(n) for n in range(1, 49)])

    page.goto("/monitor/?layout=flashboard")
    expect(page.locator("#ball")).to_have_text("G48Pre-call over")

    hall.manager.post("pause/", reason="Fire alarm")
    expect(page.get_by_role("alert")).to_have_text("Play is pausedFire alarm")


def test_a_lost_server_takes_the_numbers_off_until_it_is_back(hall, server, monitor):
    hall.open()
    page = monitor(allow=["WebSocket connection", "ERR_CONNECTION"])
    hall.start("Mini 1")
    hall.call([7])
    expect(page.locator("#board .last")).to_have_text("7")

    server.stop()
    expect(page.get_by_role("alert")).to_contain_text("This screen is not live")
    expect(page.locator("#stage")).to_be_hidden()
    expect(page.get_by_role("alert").locator(".icon > *")).to_be_visible()
    hall.call([52])
    with running_server(port=urlsplit(server.url).port):
        expect(page.locator("#board .last")).to_have_text("52")
        expect(page.locator("#board")).to_be_visible()
        expect(page.get_by_role("alert")).to_be_hidden()


def test_an_unknown_layout_is_the_flashboard(hall, client):
    assert 'data-layout="flashboard"' in client.get("/monitor/?layout=nonsense").text
