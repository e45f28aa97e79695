from playwright.sync_api import expect

from games.models import CallEntry
from sessions.models import Incident
from tests.support.prizes import win_the_loonie


def closed_on_face_one(hall):
    hall.open()
    hall.start("Mini 1")
    hall.call("1 16 31 46 61")
    hall.claim(1)
    return hall.close_part()


def dialog_for(page, row, button):
    page.get_by_role("row", name=row).get_by_role("button", name=button).click()
    return page.get_by_role("dialog")


def test_a_shout_missed_before_the_close_is_awarded_a_share(server, hall, new_page):
    closed_on_face_one(hall)
    page = new_page("manager", "/put-right/")
    dialog = dialog_for(page, "Mini 1", "Dispute")
    dialog.get_by_label("What the player").fill("Shouted at the back. <b>Twice</b>")
    dialog.get_by_label("Face number").fill("4")
    dialog.get_by_role("button", name="Open the dispute").click()
    expect(page.get_by_text("Face 4 was complete on call 5")).to_be_visible()
    dialog = dialog_for(page, "<b>Twice</b>", "Rule on it")
    expect(dialog.get_by_label("Award")).to_have_value("20.00")
    dialog.get_by_label("Why").fill("The runner heard it.")
    dialog.get_by_role("button", name="Record the ruling").click()
    expect(page.get_by_text("Awarded $20.00")).to_be_visible()
    assert hall.paymaster.get("prizes/2/")["amount_cents"] == 20_00


def test_a_part_paid_on_a_bad_card_is_reopened(server, hall, new_page):
    closed_on_face_one(hall)
    hall.paymaster.post("prizes/1/pay/", method="cash")
    hall.start("Mini 2")
    page = new_page("manager", "/put-right/")
    dialog = dialog_for(page, "Mini 1", "Reconstruct")
    expect(dialog).to_contain_text("$40.00 has been paid on it")
    dialog.get_by_label("What happened").fill("The card was last week's.")
    dialog.get_by_role("button", name="Reopen the part").click()
    expect(dialog).to_contain_text("Face 1 is still a valid winner")
    dialog.get_by_label("Face 1 was a bad card").check()
    dialog.get_by_role("button", name="Reopen the part").click()
    expect(page.get_by_text("The caller goes back to it when Mini 2 is over.")).to_be_visible()
    page.goto("/incidents/")
    expect(page.get_by_role("row", name="Reconstruction")).to_contain_text("last week's")


def test_a_miscall_is_corrected_as_the_part_is_reopened(server, hall, new_page):
    closed_on_face_one(hall)
    page = new_page("manager", "/put-right/")
    dialog = dialog_for(page, "Mini 1", "Reconstruct")
    dialog.get_by_label("Was a ball wrong?").select_option("replace")
    dialog.get_by_label("The true ball").fill("66")
    dialog.get_by_label("What happened").fill("Misread.")
    dialog.get_by_role("button", name="Reopen the part").click()
    expect(page.get_by_text("It is on the console now")).to_be_visible()
    assert hall.game["calls"] == [1, 16, 31, 46, 66]


def test_play_that_went_on_through_a_power_cut_is_entered_from_its_sheet(server, hall, new_page):
    hall.open()
    hall.start("Lightning")
    hall.call("1-47")
    page = new_page("caller", "/put-right/")
    page.get_by_role("link", name="Fallback ball sheets").click()
    expect(page.locator(".ball-sheet", has_text="Lightning").locator("li")).to_have_count(75)
    page.go_back()
    dialog = dialog_for(page, "Lightning", "Enter balls from a sheet")
    expect(dialog.get_by_label("The first of them is call")).to_have_value("48")
    dialog.get_by_label("Balls, in the order drawn").fill("48 49 50, 61 62 63 64 65")
    dialog.get_by_role("button", name="Enter the balls").click()
    page.wait_for_url("**/console/")
    assert hall.claim(1)["completed_on"] == 55
    assert CallEntry.objects.filter(late=True).count() == 8


def test_a_game_is_moved_to_the_paper_that_went_out(server, hall, new_page):
    hall.open()
    page = new_page("manager", "/put-right/")
    dialog = dialog_for(page, "Lightning", "Change paper")
    dialog.get_by_label("Perm that went out").select_option("Sample Dual Dab")
    dialog.get_by_label("Colour").select_option("white")
    dialog.get_by_label("What happened").fill("The boxes were swapped.")
    dialog.get_by_role("button", name="Change the paper").click()
    expect(page.get_by_role("row", name="Lightning")).to_contain_text("Sample Dual Dab")
    assert (hall.listed("Lightning")["dual"], Incident.objects.get().kind) == (
        True,
        "paper_changed",
    )


def test_a_new_ruling_is_explained_on_each_screen_and_applied_in_one_step(server, hall, new_page):
    hall.open()
    hall.start("Page 3")
    hall.call("1 17 49 65 5 19 47 61")
    hall.claim(1)
    hall.claim(4)
    hall.close_part()
    hall.paymaster.post("prizes/2/pay/", method="cash")
    page = new_page("manager", "/put-right/")
    dialog = dialog_for(page, "Page 3", "Fix a miscall")
    dialog.get_by_label("What went wrong?").select_option("insert")
    dialog.get_by_label("The missed ball").fill("70")
    dialog.get_by_label("came before the close").check()
    dialog.get_by_role("button", name="Correct the record").click()
    ruling = page.get_by_role("region", name="New ruling on Page 3")
    expect(ruling).to_contain_text("$25.00 that was paid on Letter X is not due.")
    for address in ("/payouts/1/", "/tonight/", "/console/"):
        page.goto(address)
        expect(page.locator("body")).to_contain_text("but claimed on call 9. The count is 8.")
    page.goto("/put-right/")
    ruling.get_by_role("button", name="Apply the new ruling").click()
    expect(page.get_by_text("The new ruling on Page 3 is applied.")).to_be_visible()
    assert hall.paymaster.get("prizes/1/")["amount_cents"] == 25_00

    form = dialog_for(page, "Page 3", "Bad card").locator("form", has_text="face 4")
    form.get_by_label("What is wrong").fill("Last week's paper.")
    form.get_by_role("button").click()
    expect(ruling).to_contain_text("A manager has found this card to be bad.")
    dialog = dialog_for(page, "Face 4 was a bad card", "Take that back")
    dialog.get_by_label("What happened").fill("It was tonight's.")
    dialog.get_by_role("button", name="Count the card again").click()
    expect(ruling).to_be_hidden()


def test_a_manager_corrects_an_indicator_that_has_been_played_for(server, hall, new_page):
    hall.open()
    win_the_loonie(hall, True)
    page = new_page("manager", "/put-right/")
    page.get_by_role("button", name="Correct the Loonie indicator").click()
    page.get_by_label("The ball that was drawn").fill("19")
    page.get_by_role("button", name="Correct the indicator").click()
    expect(page.get_by_text("The Loonie was not won here, and is put back.")).to_be_visible()
