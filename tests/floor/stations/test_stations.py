"""The page that connects the stations and tests their equipment."""

import re

from playwright.sync_api import expect

from bingohall.https.authority import authority_for
from core.audit.models import AuditEntry
from hall.web import network_name
from hall.web.network_name import Announcement
from sales.printing.drawer import DRAWER_TESTED
from tests.sales.printing.printer import NetworkPrinter
from tests.support.hall import refused
from tests.support.keyboard import press_evenly, scan

OPEN_DRAWER = b"\x1bp"


def test_links_use_the_name_while_it_answers_and_players_get_the_address(
    hall, monkeypatch, settings, tmp_path
):
    def links(host, query=""):
        page = hall.manager.client.get(f"/stations/{query}", headers={"Host": host}).text
        return re.findall(r'href="(http[^"]+/(?:till|play))"', page)

    monkeypatch.setattr("core.network.addresses.admits_this_pc_only", True)
    assert links("localhost:8000") == []

    monkeypatch.setattr("core.network.addresses.admits_this_pc_only", False)
    monkeypatch.setattr("core.network.addresses.lan_address", lambda: "192.0.2.20")
    by_address = ["http://192.0.2.20:8000/till", "http://192.0.2.20:8000/play"]
    monkeypatch.setattr(network_name, "announcement", Announcement("a.local", ("192.0.2.20",)))
    for host in ("localhost:8000", "a.local:8000"):
        assert links(host) == ["http://a.local:8000/till", by_address[1]]
        assert links(host, "?by=address") == by_address

    monkeypatch.setattr(network_name, "announcement", Announcement("a.local", fault="Taken."))
    assert links("localhost:8000") == by_address

    settings.DATA_DIR = tmp_path
    fingerprint = authority_for("a.local", ["a.local"]).sha1
    assert fingerprint in hall.manager.client.get("/stations/").text


def test_every_opening_of_a_drawer_for_a_test_is_on_record(hall):
    openings = AuditEntry.objects.filter(action=DRAWER_TESTED, actor=hall.manager.staff)
    with NetworkPrinter() as printer:
        printer.switch_on()
        front, bare = (
            hall.manager.post("printers/", name=name, address=printer.address, has_cash_drawer=has)
            for name, has in (("Front", True), ("Bare", False))
        )
        for count, route in enumerate(("test", "test-drawer"), 1):
            for _ in range(2):
                hall.manager.send("post", f"printers/{front['id']}/{route}/", {}, key="lost")
            assert OPEN_DRAWER in printer.slip()
            assert openings.count() == count
        hall.manager.post(f"printers/{bare['id']}/test/")
        assert OPEN_DRAWER not in printer.slip()
        with refused("no_cash_drawer"):
            hall.manager.post(f"printers/{bare['id']}/test-drawer/")
    assert openings.count() == 2
    assert "Drawer last tested by" in hall.manager.client.get("/stations/").text


def test_a_manager_sees_who_is_connected_and_tries_a_scanner(hall, server, new_page):
    server.follow("?screen=North+wall")
    server.follow("?station=/payouts/")  # With no sign-in, so it is not believed.
    till = new_page("cashier", "/till/")
    page = new_page("manager", "/stations/")
    rows = page.locator("#connected li")
    expect(rows).to_have_text([re.compile(f"Till{hall.cashier.staff.name}"), re.compile("North")])
    till.close()
    expect(rows).to_have_count(1)

    expect(page.get_by_role("heading", name="The server")).to_be_visible()
    result = page.locator("#scan-result")
    scan(page, "TEST")
    expect(result).to_contain_text("the scanner works")
    scan(page, "XR000012")
    expect(result).to_contain_text("it read “XR000012”")
    press_evenly(page, [*"test", "Enter"], 400)
    expect(result).to_contain_text("as slowly as typing")
