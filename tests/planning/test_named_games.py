"""A game is picked by name, read back by the server, and saved with what it needs."""

import pytest
from playwright.sync_api import expect

from games.models import Program
from planning.rules.named_games import NAMED_GAMES
from planning.selectors.setup_warnings import setup_warnings
from planning.views.programs import editor_stock
from tests.planning.programs import evening_prices, game_in, save
from tests.support.forms import press
from tests.support.staff import PIN

STRIP = {"code": "new-1", "name": "Big Strip", "price_cents": 2_00}
POT = {
    "code": "new-2",
    "name": "Big One",
    "growth": "share",
    "product": "new-1",
    "share_bp": 20_00,
    "after_win": "pot_only",
}
GAME = {
    "name": "Big One",
    "papers": [{"product": "new-1", "perm": None}],
    "parts": [{"pattern": "Full Card", "prize": {"amount_cents": 75_00}, "pot": "new-2"}],
}
ADDITIONS = {"new_products": [STRIP], "new_pots": [POT]}


def with_the_big_one(hall, **changes):
    program = hall.manager.get("programs/regular/")
    return program | ADDITIONS | {"games": [*program["games"], GAME | changes]}


def codes(hall, what):
    return {each["code"] for each in hall.manager.get(f"{what}/")}


def test_a_draft_is_read_back_with_its_new_pot_and_nothing_is_made(hall):
    draft = with_the_big_one(hall, free_numbers="date_parity")
    del draft["version"]
    review = hall.manager.post("program-reviews/", **draft)
    prize, calling, pot, _ = review["read_backs"][-1]
    assert prize["rule"] == "Full Card: $75, if the Big One pot is not won."
    assert calling["example"].endswith("the calls are I-22, G-58 and O-70.")
    assert "20% of Big Strip sales" in pot["rule"]
    assert "Session 2 plays for $200 in 50 calls." in pot["example"]
    assert "big-strip" not in codes(hall, "products")


def test_a_games_product_price_and_pot_are_saved_with_it_or_not_at_all(hall):
    with pytest.raises(Exception, match="cannot be made under B"):
        save(hall, with_the_big_one(hall, letters="B"))
    assert "big-strip" not in codes(hall, "products")
    assert "big-one" not in codes(hall, "pots")

    game = game_in(save(hall, with_the_big_one(hall)), "Big One")
    assert (game["papers"][0]["product"], game["parts"][0]["pot"]) == ("big-strip", "big-one")
    assert hall.manager.get("pots/big-one/")["settings"]["product"] == "big-strip"
    assert evening_prices(hall)["prices_cents"]["big-strip"] == 2_00


def test_a_games_new_pot_is_offered_only_the_ways_of_growing_with_bingo(hall):
    offered = [key for key, *_ in editor_stock()["pot_choices"]["growth"]]
    assert offered == ["share", "step", "none"]


def test_a_part_spares_a_pot_that_is_made_with_it(hall):
    hot = {"code": "new-3", "name": "Hot Ball", "won_by": "lucky_number", "start_cents": 50_00}
    parts = [GAME["parts"][0] | {"must_go": True, "spares_pots": ["new-3"]}]
    draft = with_the_big_one(hall, lucky_pots=["new-3"], parts=parts) | {"new_pots": [POT, hot]}
    assert game_in(save(hall, draft), "Big One")["parts"][0]["spares_pots"] == ["hot-ball"]


def test_an_amendment_prices_its_new_product_for_that_session_alone(new_page, hall):
    hall.open()
    page = new_page("manager", "/tonight/", allow=["409", "403"])
    page.get_by_role("link", name="Amend").click()
    press(page, "Add a game")
    page.get_by_role("button", name="Progressive jackpot").click()
    page.get_by_label("Game name").fill("Big One")
    page.get_by_label("Price", exact=True).fill("3")
    expect(page.locator("#read-back")).to_contain_text("33.33% of Big One sales")
    page.get_by_label("Reason").fill("By request")
    press(page, "Amend")
    press(page, "Amend the session")
    page.get_by_label("PIN").fill(PIN)
    press(page, "Approve")
    expect(page.get_by_role("heading", name="Tonight", exact=True)).to_be_visible()
    amended = hall.manager.get(f"sessions/{hall.session['id']}/program/")
    assert amended["prices_cents"]["big-one"] == 3_00
    assert amended["games"][-1]["parts"][0]["pot"] == "big-one"
    assert "big-one" not in evening_prices(hall)["prices_cents"]


def test_every_named_game_can_be_saved_as_it_comes(new_page, hall):
    page = new_page("manager", "/programs/budget/")
    before = len(hall.manager.get("programs/budget/")["games"])
    titles = [game.title for games in NAMED_GAMES.values() for game in games]
    page.wait_for_load_state()
    for title in titles:
        page.locator("#add-game").dispatch_event("click")
        page.get_by_role("dialog").get_by_text(title, exact=True).dispatch_event("click")
    press(page, "Save the program")
    press(page, "Make the change")
    expect(page.get_by_role("heading", name="Programs", exact=True)).to_be_visible()
    assert len(hall.manager.get("programs/budget/")["games"]) == before + len(titles)


def test_a_stored_prize_in_two_parts_is_warned_of_and_turned_into_tiers(new_page, hall):
    stored = Program.objects.get(code="regular")
    parts = [{"pattern": "Full Card", "prize": {"amount_cents": c}} for c in (500_00, 1_000_00)]
    game_in({"games": stored.games}, "Lightning")["parts"] = parts
    stored.save()
    [warning] = setup_warnings()
    assert "Lightning may pay too much. Full Card is 2 parts." in warning.message

    page = new_page("manager", warning.url)
    press(page, "Make it one prize, in tiers")
    expect(page.locator("#read-back")).to_contain_text("$1,000 within 50 calls, else $500")
    press(page, "Save the program")
    expect(page.get_by_role("heading", name="Programs", exact=True)).to_be_visible()
    assert setup_warnings() == []
