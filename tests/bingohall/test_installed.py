"""scripts/check-install runs this against a wheel, by naming its TEST_INSTALLED_PYTHON."""

import os
import re
from pathlib import Path

import httpx

from tests.bingohall.remote import MANAGER, set_up
from tests.support.server import following


def test_the_hall_runs_from_another_folder_with_its_pages_and_static_files(installation):
    if python := os.environ.get("TEST_INSTALLED_PYTHON"):
        del installation.env["PYTHONPATH"]
        installation.command = [Path(python).with_name("bingohall")]
    assert installation.run("init", "--sample", "ontario").returncode == 0
    server = installation.serve()
    with httpx.Client(base_url=server.url, follow_redirects=True, timeout=60) as browser:
        page = browser.get("/").raise_for_status().text
        assert "Maple Leaf Bingo Hall" in page
        files = re.findall(r'"(/static/[^"#]+)', page)
        assert {Path(file).suffix for file in files} >= {".css", ".js", ".svg"}
        for address in [*files, "/api/v1/schema/", "/healthz"]:
            assert browser.get(address).status_code == 200, address
        set_up(server)
        browser.post(
            "/api/v1/sign-in/",
            json={key: MANAGER[key] for key in ("username", "password")},
            headers={"X-CSRFToken": browser.cookies["csrftoken"]},
        ).raise_for_status()
        assert 'id="guide-a-sale"' in browser.get("/help/cashier/").text
    with following(server.url) as screen:
        assert screen.snapshot()["hall"]["name"] == "Maple Leaf Bingo Hall"
