"""The robots handle all of a hall's money, and each month agrees with the tally."""

from collections import Counter
from datetime import date

import pytest
from playwright.sync_api import expect

from accounting.month_end.models import SignedMonth
from accounting.statements.rules import ways
from core.money import dollars
from demo.practice.founding import add_the_rest
from demo.robots.money import canteen, deals, office, raffles
from demo.samples import club
from demo.simulation import days
from demo.simulation.comparison import disagreements
from demo.simulation.money.reports import debits_by_day, whole_months
from hall.staff.credentials import PRACTICE_PIN
from hall.staff.models import Staff
from tests.accounting.book_files import READERS, read
from tests.demo.conftest import small_practice_hall
from tests.support.hall import Person
from tickets.breakopens.selectors.deals import turns_out
from tickets.raffles.models import RaffleSale

pytestmark = pytest.mark.usefixtures("clock")


def play(*wanted):
    """Play the sessions that have these dates and types."""
    scheduled = days.prepare(days=40, seed=1, sample=None)
    chosen = [each for each in scheduled if (each.business_date, each.session_type.code) in wanted]
    return days.play(chosen, seed=1, players=5)


def assert_each_export_agrees(tally, month):
    auditor = Person(Staff.objects.get(username="auditor"))
    own = auditor.get("bookkeeper/accounts/")["accounts"]
    kinds = {called: kind for kind, account in own.items() for called in account.values()}
    tallied = Counter({key: c for key, c in debits_by_day(tally).items() if key.startswith(month)})
    for program in READERS:
        [file] = auditor.get("bookkeeper/files/", month=f"{month}-01", program=program)["files"]
        debits = Counter()
        for line in read(program, auditor.client.get(file["url"]).content):
            debits[f"{line.day} {kinds[line.account]}"] += line.cents
        assert debits == tallied


def test_the_clubs_money_agrees_through_every_mishap_and_a_signed_month(db, monkeypatch):
    for chance in ("LARGE_WINNER_CHANCE", "JACKPOT_CHANCE", "MISCOUNT_CHANCE"):
        monkeypatch.setattr(deals, chance, 1)
    monkeypatch.setattr(deals, "LARGE_WINNER_CENTS", 50_00)
    monkeypatch.setattr(canteen, "VOID_CHANCE", 0.3)
    monkeypatch.setattr(canteen, "REFUND_CHANCE", 0.3)
    monkeypatch.setattr(office, "MISTAKE_CHANCE", 1)
    monkeypatch.setattr(raffles, "VOID_CHANCE", 0.3)
    monkeypatch.setattr(raffles, "left_in_deck", lambda *_: ["AS"])
    small_practice_hall(sample="club")

    tally = play((date(2027, 1, 28), club.NIGHT), (date(2027, 2, 11), club.NIGHT))

    assert list(disagreements(tally)) == []
    assert {
        "goods taken back",
        "break-open winners on slips",
        "break-open jackpots",
        "deals miscounted",
        "raffle voids",
        "aces caught",
        "counts of the safe",
        "months signed",
    } <= tally.seen.keys()
    january, february = whole_months(tally)
    assert february.short[january.sessions[0]] > 0
    assert_each_export_agrees(tally, "2027-01")
    assert_each_export_agrees(tally, "2027-02")

    monkeypatch.setattr(ways, "_win", lambda *_: ways.Worked(1, ""))
    assert any(fault.startswith("February 2027's statement") for fault in disagreements(tally))


@pytest.fixture
def tally(transactional_db, monkeypatch):
    """February's last night, played before the server's own loops can take a turn in it."""
    monkeypatch.setattr("demo.loops.the_shift", lambda: None)
    small_practice_hall("page-3")
    return play((date(2027, 2, 28), "late-night"))


def test_a_simulated_month_closes_on_screen_and_its_files_agree(tally, new_page):
    [month] = whole_months(tally)

    page = new_page("manager", "/month-end/?month=2027-02-01")
    for name, code in (("Paid to the operator", "operator"), ("For the charities", "charities")):
        row = page.get_by_role("row").filter(has=page.get_by_text(name, exact=True))
        expect(row).to_contain_text(dollars(month.lines[code]))
    page.get_by_role("button", name="Sign February").click()
    page.get_by_label("Reason or remarks").fill("The bank's statement has not come.")
    page.get_by_role("button", name="Sign as").click()
    page.locator("#approval-pin").fill(PRACTICE_PIN)
    page.keyboard.press("Enter")
    expect(page.get_by_text("Signed by Manager and Chairperson")).to_be_visible()

    assert SignedMonth.objects.exists()
    assert_each_export_agrees(tally, "2027-02")


def test_the_robots_leave_tickets_and_expenses_to_whoever_is_at_that_station(practice):
    add_the_rest()
    people = [(practice.runner, "break-opens"), (practice.cashier, "raffles")]
    practice.run(2, at=[*people, (practice.manager, "office")])

    assert not (turns_out().exists() or RaffleSale.objects.exists())
    assert practice.manager.get("vouchers/") == []
    assert practice.cue(practice.runner, "break-opens")["heading"] == "Take a deal"
    assert practice.cue(practice.cashier, "raffles")["heading"] == "Next buyer"

    practice.run(seconds=100)

    assert turns_out().count() == 3 and RaffleSale.objects.exists()
    assert practice.manager.get("vouchers/")
