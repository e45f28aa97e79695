from django.utils.html import strip_tags
from playwright.sync_api import expect

from sessions.models import Incident
from tests.support.cash import deliver, hand, pieces
from tests.support.forms import fill_in, press
from tests.support.prizes import win_a_line


def main_part(person, address):
    response = person.client.get(address)
    assert response.status_code == 200, address
    return response.text.partition("<main")[2]


def test_the_chairperson_and_the_auditor_can_only_read(hall):
    session = hall.open()["id"]
    lot = deliver(hall)
    hand(hall, "issue", lot, hall.runner, 1, 10)
    hall.runner.post(hall.at("floor-sales/"), items={"share-the-wealth": 2})
    hall.manager.post("pause/", reason="Smoke")
    for address in (
        "/tonight/",
        f"/tonight/{session}/summary/",
        f"/tonight/{session}/late-sales/",
        "/cash/",
        "/stock/",
        f"/stock/{lot['id']}/",
        f"/stock/sessions/{session}/",
    ):
        assert "data-api" in main_part(hall.manager, address)
        for reader in (hall.chairperson, hall.auditor):
            assert "data-api" not in main_part(reader, address), address


def test_the_printed_summary_and_sales_sheet(hall):
    session = hall.open()["id"]
    assert "Lightning · $1.50" in main_part(hall.cashier, f"/tonight/{session}/sales-sheet/")
    hall.sell(quantity=3)
    hall.close()
    printed = main_part(hall.auditor, f"/tonight/{session}/summary/print/")
    head = hall.auditor.get(hall.at("summary/"))["audit_head"]["hash"]
    for text in ("$24.00", "Not counted: Cashier.", "Chairperson: Chairperson", head):
        assert text in printed


def test_the_summarys_result_adds_down(hall):
    session = hall.open()["id"]
    win_a_line(hall)
    page = main_part(hall.manager, f"/tonight/{session}/summary/")
    result = strip_tags(page.partition("<h2>Result</h2>")[2]).split()
    assert result[:6] == ["Sales", "$0.00", "Prizes", "-$40.00", "Net", "-$40.00"]


def test_a_runner_stays_on_the_session_whose_cash_they_hold(hall):
    evening = hall.open()["id"]
    hall.runner.post(hall.at("floor-sales/"))
    hall.manager.post(hall.at("end/"), reason="Snow.")
    late_night = hall.open("Late Night")["id"]
    assert f"/runner/{evening}/report/" in main_part(hall.runner, "/runner/")
    hand(hall, "issue", deliver(hall), hall.runner, 1, 10)
    assert f"/runner/{late_night}/report/" in main_part(hall.runner, "/runner/")
    assert "Enter a whole number" in main_part(hall.runner, "/runner/face/?number=B7")


def test_a_manager_runs_a_night_from_the_office(server, hall, new_page):
    hall.manager.post("safe/counts/", pieces=pieces(500_00))
    office = new_page("manager", "/tonight/")
    session = hall.open()["id"]
    expect(office.get_by_role("region", name="Evening")).to_be_visible()
    press(office, "Post a message")
    fill_in(office, "Post it", Message="<b>Pie</b> is ready")
    expect(office.locator("#tonight")).to_contain_text("<b>Pie</b> is ready")
    # One refresh is held up, so that the session ends while it is on its way.
    held = []
    office.route("**/tonight/", lambda route: held.append((route, route.fetch())), times=1)
    press(office, "Log an incident")
    fill_in(office, "Log it", About="Power", What_happened="The till went dark.")
    press(office, "End")
    fill_in(office, "End the session", Reason="No power.")
    expect(office.get_by_text("Evening has ended")).to_be_visible()
    office.wait_for_timeout(700)  # Past the feed's own announcement of it.
    held[0][0].fulfill(response=held[0][1])
    expect(office.get_by_role("region", name="Evening")).to_contain_text("Ended")
    assert Incident.objects.get(kind="power").session_id == session

    hand(hall, "issue", deliver(hall), hall.cashier, 1, 50)
    office.get_by_role("link", name="Floor and late sales").click()
    press(office, "Enter a line from a sheet")
    office.get_by_role("dialog").get_by_label("Share The Wealth").fill("20")
    fill_in(office, "Enter it as late", Seller="Cashier")
    expect(office.locator("#late")).to_contain_text("20 × Share The Wealth")

    office.goto(f"/stock/sessions/{session}/")
    office.get_by_role("link", name="Take back").click()
    office.get_by_label("First number of Share The Wealth").fill("22")
    press(office, "Take it back")
    expect(office.locator("#paper")).to_contain_text("1 not back")
    press(office, "Spoil")
    fill_in(office, "Record as spoiled", First_number="21", Last_number="21", What_happened="Torn")
    expect(office.locator("#paper")).to_contain_text("Agreed")

    office.goto("/cash/")
    press(office, "Give a float")
    fill_in(office, "Record the float", For="Paymaster", Amount="100")
    expect(office.locator("#cash")).to_contain_text("$400.00")
    press(office, "Make a deposit")
    fill_in(office, "Record the deposit", Loonies="25", **{"$50": "3"})
    expect(office.get_by_text("Is $175.00 going to the bank?")).to_be_visible()
    press(office, "Record the deposit")
    expect(office.locator(".total")).to_contain_text("$175.00")
