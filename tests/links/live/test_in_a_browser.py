"""A host's and a member's console and monitor, with the other halls scripted."""

from playwright.sync_api import expect

from links.play.messages import Face
from links.play.rules import host
from tests.floor.console.conftest import Console
from tests.links.play.nights import FACE_1, Following, Hosting
from tests.links.support import cut_off

SQUARES = [(row + 1 + 15 * column,) for row in range(5) for column in range(5)]
TOP_ROW = Face(hall=2, face_number=77, squares=SQUARES, valid=True, way=31, covered=31, missing=0)
NOTE_VERDICTS = """() => {
    const panel = document.querySelector("#verdict");
    window.verdicts = [];
    new MutationObserver(() => verdicts.push(panel.textContent)).observe(panel, {childList: true});
}"""


def screens(new_page):
    console = Console(new_page("caller", "/console/", reduced_motion="reduce"))
    return console, new_page(None, "/monitor/", reduced_motion="reduce")


def choose(console, label, follows):
    """A manager's choice: from the list of halls, past what it costs, to their PIN."""
    console.keys("h")
    console.page.get_by_role("button", name=label).first.click()
    expect(console.page.get_by_role("dialog")).to_contain_text(follows)
    console.keys("⇥⏎")
    console.page.get_by_label("PIN", exact=True).fill("4711")
    console.submit("⏎")


def test_a_host_goes_on_without_one_hall_and_another_wins(hall, new_page):
    night = Hosting(hall, sales=(4_000_00, 2_000_00))
    console, monitor = screens(new_page)
    night.says(2, ready=True)
    expect(monitor.locator("[data-link=main]")).to_contain_text("$850Growing")
    console.keys("n")
    expect(console.title).to_have_text("Waiting for South")
    night.says(3, ready=True)
    expect(console.title).to_have_text("Every hall is ready")
    console.keys("n⏎")
    expect(monitor.locator("[data-link=main]")).to_contain_text("$1,020Locked")
    console.keys("2⏎")
    expect(console.page.locator("#cue")).to_contain_text("last ball: North and South")
    night.all_show()

    cut_off(night.link, 3)
    expect(monitor.locator("#strip")).to_contain_text("Waiting for South to reconnect")
    expect(console.title).to_have_text("Waiting for South: not connected")
    choose(console, "Go on without it", "This hall pays its $280")
    expect(console.title).to_have_text("Call 2 is next")
    del night.reports[3]

    night.call(FACE_1)
    night.shouts(2)
    expect(monitor.locator("#verdict")).to_contain_text("BINGO!North")
    monitor.evaluate(NOTE_VERDICTS)
    night.says(2, faces=(TOP_ROW, TOP_ROW.but(face_number=78)))
    night.closes(2)
    expect(console.say).to_contain_text("good bingo at North. Are there any bingos in this hall?")
    console.fits("link-stop")
    console.keys("nc⏎")
    expect(console.say).to_have_text(
        "The $1,020 main prize is won at North. The pot carries over. "
        "Keep your cards: we play on for $2,460 for the first bingo in this hall."
    )
    expect(monitor.locator("#overlay")).to_contain_text("$1,020Won at North")
    verdicts = monitor.evaluate("verdicts.join()")
    assert all(each in verdicts for each in ("Good bingoNorth", "Face 77", "Face 78"))


def test_a_member_follows_the_host_and_then_finishes_alone(hall, new_page):
    night = Following(hall, province="alberta")
    night.host(ready=True)
    console, monitor = screens(new_page)
    expect(console.page.locator("#alerts")).to_contain_text("Central is waiting for this hall.")
    console.keys("n")
    night.host(host.lock)
    night.call(FACE_1[:4])
    expect(console.title).to_have_text("Call 5 is next, from Central")
    expect(monitor.locator("#play")).to_contain_class("hosts-balls")
    console.keys("61⏎")
    expect(console.problem).to_contain_text("61 was not entered.")
    console.keys("b")
    expect(console.title).to_have_text("Ask 1 of 2")  # An Ontario hall asks three times.
    night.host()
    console.keys("wn")
    night.host_has_none()

    night.cut_off()
    expect(console.title).to_have_text("Cut off from Central")
    choose(console, "Finish alone", "The first bingo here wins $2,200")
    expect(console.title).to_have_text("Finishing alone. Call 5 is next")
    expect(monitor.locator("#game .prize")).to_have_text("$2,200")
    expect(monitor.locator("#play")).not_to_contain_class("hosts-balls")
    console.keys("61⏎")
    console.shows(*FACE_1)
