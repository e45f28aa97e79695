from playwright.sync_api import expect

from hall.staff.models import Staff
from sales.door.models import ExclusionDecision
from tests.support.hall import PIN, SampleHall
from tests.support.players import PLAYER_PIN, new_player


def test_near_matches_go_to_a_manager_and_a_stale_staff_form_asks(server, clock, new_page):
    hall = SampleHall(clock)
    new_player(hall, name="Ted Example", born_on="1951-03-07")
    office = new_page("manager", "/door/")
    office.get_by_role("button", name="Exclude someone").click()
    office.fill("#add [name=name]", "Edward Example")
    office.fill("#add [name=born_on]", "1950-03-07")
    office.get_by_role("button", name="Add to the list").click()
    office.get_by_role("button", name="Exclude for life").click()
    expect(office.get_by_text("Cannot be shortened")).to_be_visible()
    office.get_by_role("link", name="Ted Example").click()
    office.get_by_label("It is somebody else").check()
    office.get_by_label("How the manager knows").fill("Another photo")
    office.get_by_role("button", name="Record the decision").click()
    expect(office.get_by_role("link", name="Sell", exact=True)).to_be_visible()

    till = new_page("cashier", "/accounts/")
    till.get_by_role("button", name="Open an account").click()
    till.fill("#open [name=name]", "EXAMPLE, Ed")
    till.fill("#open [name=born_on]", "1950-07-03")
    till.fill("#open [name=pin]", PLAYER_PIN)
    till.locator("#open").get_by_label("The same again").fill(PLAYER_PIN)
    till.get_by_role("button", name="Open it").click()
    expect(till.get_by_text("Edward Example (born Mar 7, 1950)")).to_be_visible()
    till.get_by_label("How the manager knows").fill("Another address")
    till.get_by_role("button", name="Open it").click()
    till.fill("#approval-pin", PIN)
    till.get_by_role("button", name="Approve").click()
    expect(till.get_by_text("is not the excluded person")).to_be_visible()
    decided = ExclusionDecision.objects.values_list("decided_by__username", "same_person")
    assert list(decided) == [("manager", False)] * 2

    office.goto("/staff/")
    hall.manager.patch(f"staff/{hall.cashier.staff.id}/", roles=["runner"])
    office.get_by_role("row", name="Cashier").get_by_role("button", name="Edit").click()
    office.locator("#edit").get_by_role("button", name="Save").click()
    expect(office.get_by_text("Someone else saved first")).to_be_visible()
    assert Staff.objects.get(username="cashier").roles == ["runner"]
    expect(till.get_by_text("is not the excluded person")).to_be_hidden()
