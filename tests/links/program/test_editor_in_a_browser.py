from playwright.sync_api import expect

from games.models import Game
from tests.links.support import TERMS, join_a_link
from tests.support.forms import press


def test_a_manager_adds_a_links_game_with_one_choice(new_page, hall):
    link = join_a_link()
    page = new_page("manager", "/programs/regular/", allow=["409"])
    press(page, "Add a game")
    page.get_by_role("button", name="Big Link A linked game").click()
    expect(page.locator("#read-back")).to_contain_text("the main prize is $85")
    page.get_by_label("Game name").fill("The Big One")
    expect(page.locator(".game-form")).to_contain_text("It is sold as The Big One, 3 ON for $2.")
    page.locator("#save").click()
    press(page, "Make the change")
    expect(page.get_by_role("heading", name="Programs", exact=True)).to_be_visible()
    hall.open()
    assert Game.objects.get(name="The Big One").link == link.code
    assert hall.price("The Big One") == TERMS.price_cents
