import pytest
from playwright.sync_api import expect

from tests.support.browser import look
from tests.support.keyboard import at_a_hands_pace


class Console:
    """The caller's console in a browser, worked by keyboard."""

    def __init__(self, page):
        self.page = page
        self.say, self.title = page.locator("#say"), page.locator("#cue h2")
        self.problem, self.claims = page.locator("#problem"), page.locator("#claims")
        self.asking = page.locator("#entry-label")

    def keys(self, text):
        """As fast as a hand could. ⏎ is Enter, ⇥ is Tab, and ␣ is Space."""
        for stroke in at_a_hands_pace(text.replace(" ", "")):
            named = {"⏎": "Enter", "⇥": "Tab", "␣": "Space", "⎋": "Escape"}
            arrows = {"↑": "ArrowUp", "↓": "ArrowDown", "→": "ArrowRight", "⌫": "Backspace"}
            self.page.keyboard.press((named | arrows).get(stroke, stroke))
        # The last characters may still be held in case they start a scan. Any other key frees them.
        self.page.keyboard.press("ScrollLock")
        self.page.wait_for_selector("body:not([data-working])")

    def submit(self, text):
        """Keys that end by sending a dialog."""
        self.keys(text)
        expect(self.page.locator("dialog[open]")).to_have_count(0)
        self.keys("")

    def shows(self, *balls):
        expect(self.page.locator("#board .called")).to_have_text(list(map(str, sorted(balls))))

    def fits(self, name):
        """Nothing scrolls or spills."""
        spilling = self.page.evaluate(
            """() => [...document.querySelectorAll("html, main, .desk, .panel, .findings, .cue")]
                .filter((e) => e.scrollHeight > e.clientHeight + 1
                    || e.scrollWidth > e.clientWidth + 1)
                .map((e) => e.className || e.tagName)"""
        )
        look(self.page, name)
        assert spilling == [], name


@pytest.fixture
def console(new_page):
    def open_console(query="", **options):
        return Console(new_page("caller", f"/console/{query}", reduced_motion="reduce", **options))

    return open_console
