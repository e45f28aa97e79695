from pathlib import Path

from playwright.sync_api import expect
from pypdf import PdfReader

from games.models import Perm
from games.selectors.paper import pattern_ways
from hall.details.services.hall import create_hall

FILES = Path(__file__).parent / "perm_files"


def manager_at(new_page, path):
    create_hall(actor=None, name="Legion Hall", time_zone="America/Toronto", jurisdiction="ontario")
    return new_page("manager", path)


def test_a_manager_imports_a_perm_and_prints_books_of_it(new_page):
    page = manager_at(new_page, "/perms/import/")
    page.get_by_label("Perm file").set_input_files(FILES / "bad-wrong-column.csv")
    expect(page.locator("#refusal")).to_contain_text("Line 6: face 18005 has 44 under B")
    page.get_by_label("Perm file").set_input_files(FILES / "workbook.xlsx")
    expect(page.locator("#preview")).to_contain_text("12, numbered 18001 to 18012")
    assert not Perm.objects.exists()
    page.get_by_label("Name").fill("Blue <b>")
    page.get_by_role("button", name="Import").click()
    expect(page.locator("h1")).to_have_text("Blue <b>")

    page.get_by_label("Face number", exact=True).fill("18012")
    page.keyboard.press("Enter")
    expect(page.locator(".face-label")).to_have_text(["No. 18012"])

    page.get_by_role("button", name="Print paper").click()
    page.get_by_label("3 ON").check()
    page.get_by_role("button", name="pink").click()
    page.get_by_label("How many").fill("2")
    expect(page.locator("#run-size")).to_contain_text("4 letter-size sheets, 12 faces")
    page.get_by_role("button", name="Make the paper").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="PDF").click()
    pages = PdfReader(download.value.path()).pages
    assert [sheet.extract_text().split()[0] for sheet in pages] == ["BLUE", "PINK"] * 2


def test_a_manager_draws_a_pattern_and_finds_it_in_the_library(new_page):
    page = manager_at(new_page, "/patterns/")
    page.get_by_role("button", name="from the library").click()
    expect(page.get_by_role("link", name="Roving L")).to_contain_text("4 ways")
    page.get_by_role("link", name="Draw a pattern").click()
    page.get_by_label("B, row 1").drag_to(page.get_by_label("I, row 1"))
    page.get_by_label("N, row 1").press("Space")
    expect(page.locator("#preview h2")).to_have_text("1 way to win")
    page.get_by_label("Turn").check()
    page.get_by_label("Mirror").check()
    expect(page.locator(".ways .pattern")).to_have_count(8)
    page.get_by_label("of these shapes").fill("9")
    expect(page.locator("#preview")).to_contain_text("needs 9 shapes, and this drawing gives 8")
    page.get_by_label("of these shapes").fill("2")
    expect(page.locator("#preview h2")).to_have_text("28 ways to win")
    page.get_by_label("Name").fill("Two Half Edges")
    page.get_by_role("button", name="Save").click()
    page.get_by_label("Search").fill("half edge")
    expect(page.locator(".pattern-card:visible strong")).to_have_text(["Two Half Edges"])
    assert len(pattern_ways(["Two Half Edges"])["Two Half Edges"]) == 28
