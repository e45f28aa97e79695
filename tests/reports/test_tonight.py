from playwright.sync_api import expect

from core import clock
from floor.live.roster import LostScreen, Screens
from tests.reports.night import sell_and_play


def test_the_prize_board_counts_what_is_won_and_what_is_to_come(hall):
    assert "Nothing is waiting" in hall.manager.client.get("/tonight/dashboard/").text
    sell_and_play(hall)
    hall.paymaster.post("prizes/2/holds/", reason="Is it signed?")
    answer = hall.manager.get("reports/tonight/")
    board, pots, waiting, given = answer["tables"]
    games = {row["game"]: (row["sales_cents"], row["prizes_cents"]) for row in board["rows"]}
    assert games["Mini 1"] == games["Mini 2"] == (10_00, 40_00)
    assert games["Page 2"] == (14_67, 150_00)
    assert games["Share The Wealth"] == (20_00, 10_00)
    assert games["Loonie"] == (20_00, 100_00)
    stats = {stat["label"]: stat["value"] for stat in answer["stats"]}
    assert (stats["Net sales"], stats["Attendance"], stats["Spend a head"]) == (158_00, 2, 79_00)
    assert {row["pot"]: row["status"] for row in pots["rows"]}["Loonie"] == "WON"
    assert [row["what"] for row in waiting["rows"]] == ["The paymaster's question: slip 2, $150.00"]
    assert [(r["what"], r["approved_by"]) for r in given["rows"]] == [
        ("Refund (Cashier)", "Manager")
    ]
    states = {each["name"]: each["state"] for each in hall.manager.get("equipment/")}
    assert (states["Last backup"], states["Jobs"]) == ("bad", "bad")


def test_an_abandoned_session_has_no_pot_to_come(hall):
    hall.open()
    hall.play("Page 2")
    hall.manager.post(hall.at("abandon/"), reason="Fire alarm")
    _, pots, _, given = hall.manager.get("reports/tonight/")["tables"]
    rows = {row["pot"]: (row["status"], row["stands_at_cents"]) for row in pots["rows"]}
    assert (rows["Loonie"], rows["Letter X"]) == (("Not won", 100_00), ("Not played", None))
    assert [row["what"] for row in given["rows"]] == ["Session abandoned"]


def test_devices_are_counted_and_one_that_is_not_playing_is_not_missed(hall, monkeypatch):
    lost = tuple(LostScreen(name, clock.now()) for name in ("Stage", "device-1"))
    screens = Screens(connected=4, named=("device-2", "device-3", "North wall"), lost=lost)
    monkeypatch.setattr("floor.live.process.screens", lambda: screens)
    rows = {each["name"]: each["detail"] for each in hall.manager.get("equipment/")}
    assert rows["Screens"] == "4 connected: North wall, 2 player devices and others"
    assert "Stage" in rows
    assert not {"device-1", "Device 1"} & rows.keys()


def test_the_dashboard_follows_sales_and_opens_onto_them(server, hall, new_page):
    hall.open()
    server.follow("?screen=Stage")
    page = new_page("manager", "/tonight/")
    dashboard = page.locator("#dashboard")
    expect(dashboard.get_by_label("Equipment")).to_contain_text("Stage")
    hall.sell(quantity=3)
    dashboard.get_by_role("link", name="$24.00").click()
    expect(page.get_by_role("row", name="Receipt R000001")).to_contain_text("6 ON Regular Book")
    page.get_by_label("Only").select_option("voided")
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_text("Nothing in these dates.")).to_be_visible()
