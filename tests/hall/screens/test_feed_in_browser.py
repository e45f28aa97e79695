from playwright.sync_api import expect

RECORD = """async () => {
    window.seen = [];
    (await import('/static/hall/js/feed.js')).follow(({version}) => seen.push(version));
}"""


def test_older_snapshots_are_ignored_until_a_new_connection(screen):
    page = screen.page
    page.evaluate(RECORD)
    for version in (7, 6, 8):
        screen.push("snapshot", version)
    expect(page.locator("[data-connection]")).to_have_text("Live")

    screen.push("heartbeat", 9)
    screen.until(lambda: len(screen.sockets) == 2)
    expect(page.locator("[data-connection]")).to_contain_text("Offline")
    screen.push("snapshot", 2)
    expect(page.locator("[data-connection]")).to_have_text("Live")
    assert page.evaluate("seen") == [7, 8, 2]


def test_silence_is_stale(screen):
    page = screen.page
    page.clock.install()
    screen.push("snapshot", 1)
    expect(page.locator("[data-connection]")).to_have_text("Live")
    page.clock.fast_forward(8000)
    expect(page.locator("[data-connection]")).to_contain_text("Offline")
    screen.until(lambda: len(screen.sockets) == 2)


def test_a_fragment_waits_for_the_person_typing_in_it(screen):
    page = screen.page
    count = page.get_by_label("Count")
    count.fill("12")
    screen.push("snapshot", 1)
    screen.until(lambda: screen.fragments == 1)
    screen.push("snapshot", 2)
    screen.until(lambda: screen.fragments == 2)
    expect(count).to_have_value("12")

    count.fill("")
    count.blur()
    expect(page.locator("#products")).to_have_text("Fresh rows")
