"""The console takes a bingo of two faces on paper with no perm, and the room sees both."""

from playwright.sync_api import expect

from tests.support.faces import FACES
from tests.support.hall import SampleHall
from tests.support.keyboard import type_by_hand
from tests.support.own_games import add_game, edit_game


def key_the_squares(dialog, face):
    numbers = [str(min(held)) for held in FACES[face] if held]
    for box, number in zip(dialog.locator(".keyed-face input:enabled").all(), numbers, strict=True):
        box.fill(number)


def test_two_faces_are_read_back_as_one_bingo(new_page, clock):
    hall = SampleHall(clock)
    part = {"pattern": "Four Corners", "faces": 2, "second_bingo_cents": 20_00}
    add_game(hall, "Extra", 1_00, [part | {"prize": {"amount_cents": 60_00}}], free_numbers="odd")
    edit_game(hall, "Extra", lambda game: game["papers"][0].update(perm=None))
    hall.open()
    hall.start("Extra")
    hall.call("6 10 66 70 7")
    page = new_page("caller", "/console/")
    expect(page.locator("main")).to_contain_text("B-7 is a free number, so it is no call.")
    page.keyboard.press("b")
    expect(page.locator("#claims")).to_contain_text("Play has stopped")
    type_by_hand(page, "71")
    page.keyboard.press("Enter")
    dialog = page.locator("#call-back")
    expect(dialog).to_contain_text("face 1 of 2")
    dialog.get_by_label("The neutral player").fill("Pat")
    dialog.get_by_label("The checker").fill("Lee")
    expect(dialog).to_contain_text("This paper has no perm, so key all 24")
    dialog.get_by_role("button", name="Check it").click()
    expect(dialog).to_contain_text("Key every square of the card, daubed or not.")
    key_the_squares(dialog, 1)
    dialog.get_by_role("button", name="Check it").click()
    expect(dialog).to_contain_text("face 2 of 2")
    dialog.get_by_label("Face number").fill("72")
    key_the_squares(dialog, 2)
    dialog.get_by_role("button", name="Check it").click()
    expect(page.locator("#claims")).to_contain_text("Complete on call 4.")
    expect(page.locator("#claims .face")).to_have_count(2)
    monitor = new_page(None, "/monitor/")
    expect(monitor.locator("#verdict .face")).to_have_count(2)
    expect(monitor.locator(".board-cell.wild")).to_have_count(38)
