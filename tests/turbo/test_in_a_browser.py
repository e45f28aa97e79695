from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.hall import SampleHall
from tests.support.players import new_player
from tests.support.processes import wait_until
from turbo.models import TurboShutters
from turbo.selectors import switched_on
from turbo.services import running

PHONE, TABLET = (390, 664), (1180, 740)  # Less the browser's own bars.


@pytest.fixture
def hall(server, clock):
    sample = SampleHall(clock)
    sample.set_rules(turbo_pot_bp=10_00, turbo_pot_count=4)
    sample.open()
    yield sample
    sample.assert_books_are_sound()


def at_the_board(new_page, player, size, cards):
    page = new_page(None, f"/play/#{player.pairing_code()}", size=size)
    page.get_by_role("tab", name="Shop" if size == TABLET else "Faces").click()
    page.get_by_role("link", name="Turbo").click()
    page.get_by_role("button", name="Buy cards").click()
    page.locator("#card-choices").get_by_role("button", name=str(cards)).click()
    page.get_by_role("button", name=f"Pay ${cards}.00").click()
    expect(page.get_by_role("grid")).to_have_count(cards)
    return page


def let_the_server_step(hall):
    """The clock is held, so move it to the step that is due, and wake the loop with a change."""
    due_at = switched_on().due_at
    hall.clock.move_to(due_at.timestamp())
    hall.manager.put("message/", text="")
    wait_until(lambda: switched_on().due_at != due_at)


def test_a_turbo_game_on_a_phone_and_a_tablet(hall, new_page, monkeypatch):
    desk = new_page("manager", "/turbo/")
    desk.get_by_role("button", name="Switch on for Evening").click()
    ann, bob = new_player(hall, paired=False), new_player(hall, paired=False)
    phone, tablet = at_the_board(new_page, ann, PHONE, 4), at_the_board(new_page, bob, TABLET, 2)
    monitor = new_page(None, "/monitor/")
    phone.get_by_role("link", name="Back").click()
    expect(phone.locator("#turbo-link")).to_be_visible()
    desk.get_by_role("button", name="Start game 1").click()
    expect(phone.locator("#headline")).to_contain_text("Eyes down")
    shutter = phone.locator("button.shutter").first.bounding_box()
    assert min(shutter["width"], shutter["height"]) >= 32

    card = phone.get_by_role("grid", name="Card 1")
    top_row = [int(text) for text in card.get_by_role("button").all_inner_texts()[:5]]
    balls = iter(top_row)
    monkeypatch.setattr(running, "secrets", SimpleNamespace(choice=lambda left: next(balls)))
    for _ in top_row:
        let_the_server_step(hall)
    expect(phone.locator("#announcer")).to_contain_text(f"O-{top_row[4]}. card 1 row 1")
    expect(monitor.locator("#turbo .board-cell.called")).to_have_count(5)
    expect(phone.locator(".shutter[aria-pressed=true]")).to_have_count(0)

    for place in range(4):
        card.get_by_role("button").nth(place).click()
    phone.click("#claim")
    expect(phone.locator("#note")).to_contain_text("Close every shutter")
    wait_until(lambda: TurboShutters.objects.filter(mask=0b1111).exists())
    phone.goto(f"/play/#{ann.pairing_code()}")  # A new pairing keeps nothing, as on a spare.
    expect(phone.locator(".shutter[aria-pressed=true]")).to_have_count(4)
    card.get_by_role("button").nth(3).press("ArrowRight")
    phone.keyboard.press("Space")
    phone.click("#claim")
    expect(phone.locator("#note")).to_contain_text("Good bingo")
    expect(tablet.locator("#headline")).to_contain_text("Any others?")

    let_the_server_step(hall)
    expect(phone.locator("#note")).to_contain_text("You won $3.60 in game 1")
    expect(phone.locator("#balance")).to_contain_text("$49.60")
    expect(tablet.locator("#note")).to_contain_text("1 player won $3.60")

    hall.start("Page 1")
    expect(tablet.locator("#title")).to_contain_text("Page 1")
    expect(monitor.locator("#turbo")).to_be_hidden()
    expect(desk.locator("#turbo-start")).to_be_disabled()
