"""Miscalls that are found after a game is over, or among balls entered from a sheet."""

from playwright.sync_api import expect

from games.models import CallEntry
from sessions.models import Incident
from tests.support.hall import refused


def finished(hall):
    hall.open()
    hall.start("Mini 1")
    hall.call("70 1 16 31 46 61")
    hall.claim(1)
    hall.close_part()


def test_the_log_takes_it_and_the_prize_stands(hall):
    finished(hall)
    game = hall.correct(70, 71)
    assert (game["status"], game["calls"]) == ("finished", [71, 1, 16, 31, 46, 61])
    assert CallEntry.objects.last().action == "replace"
    assert Incident.objects.get().kind == "late_correction"
    assert hall.paymaster.get("prizes/1/")["status"] == "owed"
    hall.close()
    with refused("not_in_play"):
        hall.correct(71, 72)


def test_a_part_left_with_no_winner_is_pointed_out_and_can_be_reconstructed(hall):
    finished(hall)
    hall.correct(61, 66)
    (unsound,) = hall.caller.get("console/")["unsound"]
    hall.manager.post(f"closings/{unsound['closing_id']}/reconstruct/", reason="Miscalled.")
    assert hall.paymaster.get("prizes/1/")["status"] == "cancelled"


def test_only_the_sheets_balls_can_be_corrected_where_the_computer_draws(server, hall, new_page):
    hall.set_rules(software_draw=True)
    hall.open()
    hall.start("Lightning")
    game = hall.caller.post(hall.in_game("balls/"), call_number=1)
    assert not game["correctable"]
    (drawn,) = game["calls"]
    wrong, true = [ball for ball in (1, 2, 3) if ball != drawn][:2]
    hall.caller.post(hall.in_game("late-balls/"), call_number=2, balls=[wrong])
    with refused("software_draw"):
        hall.correct(drawn, true)
    page = new_page("caller", "/console/")
    page.get_by_role("button", name="Fix a miscall").click()
    page.get_by_label("The wrong number").fill(str(wrong))
    page.get_by_label("The true ball").fill(str(true))
    page.get_by_role("button", name="Correct the record").click()
    expect(page.get_by_text("Every screen has been told")).to_be_visible()
    assert hall.game["calls"] == [drawn, true]


def test_a_finished_game_is_mended_from_the_console_and_from_the_office(server, hall, new_page):
    finished(hall)
    page = new_page("caller", "/console/")
    page.get_by_role("button", name="Fix a miscall").click()
    page.get_by_label("The wrong number").fill("70")
    page.get_by_label("The true ball").fill("71")
    page.get_by_role("button", name="Correct the record").click()
    expect(page.get_by_text("Every screen has been told")).to_be_visible()
    expect(page.locator("#board .called").last).to_have_text("71")
    page.goto("/put-right/")
    page.get_by_role("button", name="Fix a miscall").click()
    expect(page.get_by_role("dialog")).to_contain_text("71, 1, 16, 31, 46, 61")
    page.get_by_label("What went wrong?").select_option("insert")
    page.get_by_label("The missed ball").fill("9")
    page.get_by_label("It came just before").fill("16")
    page.get_by_role("button", name="Correct the record").click()
    expect(page.get_by_text("The record of Mini 1 is corrected.")).to_be_visible()
    assert hall.game["calls"] == [71, 1, 9, 16, 31, 46, 61]
