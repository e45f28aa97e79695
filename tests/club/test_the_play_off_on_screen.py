from datetime import date, time

from playwright.sync_api import expect

from demo.samples import club
from tests.support.hall import SampleHall

LAST_THURSDAY = date(2027, 3, 25)


def test_a_pot_that_must_go_is_shown_with_no_count(new_page, clock):
    hall = SampleHall(clock, "club")
    hall.set_clock(LAST_THURSDAY, time(18))
    hall.manager.post("sessions/", session_type=club.NIGHT, business_date=str(LAST_THURSDAY))
    tile = f"[data-pot={club.JACKPOT.code}]"
    expect(new_page(None, "/monitor/").locator(tile)).to_contain_text("MUST GOon any call")
    expect(new_page("caller", "/console/").locator(tile)).to_contain_text("MUST GOOn any call")
