import pytest
from playwright.sync_api import expect

from tests.support.hall import SampleHall
from tests.support.players import call_until_it_wins, new_player

# These browsers believe, as older tables do, that Alberta's winter clock is seven hours behind.
OLD_TIME_ZONES = """
const old = (style) => style?.timeZone === "America/Edmonton" ? {...style, timeZone: "America/Denver"} : style;
for (const name of ["toLocaleString", "toLocaleTimeString", "toLocaleDateString"]) {
  const real = Date.prototype[name];
  Date.prototype[name] = function (locale, style) { return real.call(this, locale, old(style)); };
}
"""  # noqa: E501


@pytest.fixture
def hall(server, clock):
    sample = SampleHall(clock, "alberta")
    sample.open()
    yield sample
    sample.assert_books_are_sound()


def test_a_device_follows_a_close_a_reopening_and_a_missing_daub(hall, new_page):
    player, receipt = new_player(hall), hall.sell()
    player.buy()
    face = player.faces("Page 2")[0]
    page = new_page(None, f"/play/#{player.pairing_code()}", size=(390, 664))
    news = page.locator("#news")
    expect(page.locator("#balance")).to_contain_text("$")
    hall.start("Page 2")
    call_until_it_wins(hall, face)
    expect(page.locator("#calls strong")).to_have_text(f"Call {len(hall.game['calls'])}")
    page.click("#daub")
    expect(news).to_contain_text("Press BINGO now.")

    false = hall.claim(2, [receipt], readable=False)
    hall.ask(2)
    hall.wait(4)
    hall.caller.post(hall.in_game("close-part/"))
    expect(news).to_contain_text("This part is closed to new bingos.")
    page.click("#bingo")
    expect(news).to_have_text("The part is closed to new bingos.")
    hall.caller.post(f"claims/{false['id']}/verify/")
    expect(news).to_contain_text("Press BINGO now.")

    hall.correct(
        next(ball for ball in range(1, 76) if ball not in hall.game["calls"]), action="insert"
    )
    expect(news).to_contain_text("Press Daub, then BINGO.")
    page.click("#bingo")
    expect(news).to_contain_text("Press Daub now.")
    with page.expect_response("**/daub/"):
        page.click("#daub")
    expect(news).to_contain_text("Your bingo has reached the caller.")
    hall.ask(2)
    hall.wait(4)
    hall.caller.post(hall.in_game("close-part/"))
    console = new_page("caller", "/console/")
    expect(console.locator("#claims [aria-pressed=true]")).to_have_text(str(face["number"]))
    expect(console.locator("#say")).to_have_text("We will now check one bingo.")
    hall.close_part()
    expect(news).to_contain_text("You won")


def test_a_browser_with_old_time_zones_shows_the_halls_time(hall, new_page):
    page = new_page(None, timezone_id="Asia/Tokyo")
    page.add_init_script(OLD_TIME_ZONES)
    page.goto("/monitor/")
    expect(page.locator("#poster")).to_contain_text("Eyes down at 7:00 PM")
    page.goto("/play/")
    around_a_clock_change = ["2026-03-08T08:59Z", "2026-03-08T09:00Z", "2027-03-02T01:00Z"]
    shown = page.evaluate(
        "async (at) => at.map((await import('/static/hall/js/time.js')).dayAndTime)",
        around_a_clock_change,
    )
    assert [" ".join(each.split()) for each in shown] == [
        "Mar 8, 1:59 AM",
        "Mar 8, 3:00 AM",
        "Mar 1, 7:00 PM",
    ]
