"""Chromium, through Playwright. A console error or a blocked resource fails the test."""

import os
import re

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import Locator, expect, sync_playwright

from hall.staff.models import Staff
from tests.support.processes import program

PATIENCE_MS = 20_000
# The headless shell is the same engine without the browser's own windows, and is lighter.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
FAKE_CAMERA = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
# Chromium logs each refusal by the API, which is an ordinary answer.
REFUSAL = re.compile(r"Failed to load resource: .* status of 4\d\d")


def look(page, name, *, full_page=False):
    """With SCREENSHOTS set to a folder, a picture of the page goes there."""
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png", full_page=full_page, animations="disabled")


@pytest.fixture
def clicks_wait_for_scripts(monkeypatch):
    """A button is drawn before its page's modules have run, and no person is that quick."""
    click = Locator.click

    def patient_click(locator, **options):
        locator.wait_for(state="attached", timeout=options.get("timeout"))
        locator.page.wait_for_load_state("domcontentloaded")
        click(locator, **options)

    monkeypatch.setattr(Locator, "click", patient_click)


@pytest.fixture(scope="session")
def browser():
    chromium = program(*CHROMIUMS, package="chromium-headless-shell")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=[*QUIET, *FAKE_CAMERA])
        yield launched
        launched.close()


def _member(who):
    if isinstance(who, Staff):
        return who
    members = list(Staff.objects.filter(is_active=True).order_by("id"))
    named = [member for member in members if member.username == who]
    holders = sorted((m for m in members if m.holds(who)), key=lambda m: len(m.roles))
    for member in named + holders:
        return member
    return Staff.objects.create(username=str(who), name=who.title(), roles=[who])


def _session_cookie(who, url):
    client = Client()
    client.force_login(_member(who))
    name = settings.SESSION_COOKIE_NAME
    return {"name": name, "value": client.cookies[name].value, "url": url}


def _watch(page, faults, allowed):
    def record(text):
        if not any(re.search(pattern, text) for pattern in allowed):
            faults.append(text)

    def on_console(message):
        source = message.location.get("url", "")
        expected = REFUSAL.match(message.text) and "/static/" not in source
        if message.type == "error" and not expected:
            record(f"{message.text} ({source})")

    page.on("console", on_console)
    page.on("pageerror", lambda error: record(f"{error.message}\n{error.stack}"))


@pytest.fixture
def new_page(browser, server, clicks_wait_for_scripts):
    """`new_page("cashier", "/till/")` is a station of its own, signed in and at that address.

    `who` is a role, a username, a member of staff, or None for the public. `allow` lists
    patterns of the console errors that the test causes. Other options are Playwright's.
    """
    contexts, faults = [], []

    def open_page(who=None, path=None, *, size=(1366, 768), allow=(), **options):
        viewport = {"width": size[0], "height": size[1]}
        context = browser.new_context(base_url=server.url, **{"viewport": viewport, **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("page", lambda page: _watch(page, faults, allow))
        if who:
            context.add_cookies([_session_cookie(who, server.url)])
        page = context.new_page()
        if path:
            page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == [], "The browser reported errors"
