"""The weekly roster and the way of sharing, which both travel in the set-up file."""

import json
from datetime import timedelta

from accounting.statements.models import SharingTerms
from planning.services.setup_file import export_setup, import_setup
from sessions.models import WeeklyDuty
from tests.accounting.books import APRIL, into_april, lines, month_end, pool
from tests.reports.oversight.test_charities import add, assign, night
from tests.support.hall import MONDAY, refused

WEEK = timedelta(weeks=1)


def add_turn(hall, charity, starts_on, every_weeks):
    turn = {"session_type": "evening", "starts_on": str(starts_on), "every_weeks": every_weeks}
    return hall.manager.post("charities/weekly-roster/", charity_id=charity, **turn)


def rostered(hall):
    roster = hall.auditor.get("charities/roster/", month=str(MONDAY))
    return [(int(e["business_date"][-2:]), e["duty"]["name"]) for e in roster if e["duty"]]


def test_turns_repeat_by_week_and_one_date_can_be_swapped(hall):
    band, club = add(hall, "Band"), add(hall, "Club")
    bands = add_turn(hall, band, MONDAY, 2)
    with refused("turn_taken"):
        add_turn(hall, club, MONDAY + WEEK, 3)
    add_turn(hall, club, MONDAY + WEEK, 4)
    assign(hall, club, MONDAY + 2 * WEEK)
    with refused("bad_input"):
        assign(hall, None, MONDAY + 4 * WEEK)
    assert rostered(hall) == [(1, "Band"), (8, "Club"), (15, "Club"), (29, "Band")]
    hall.open()
    hall.sell()
    hall.manager.delete(f"charities/weekly-roster/{bands['id']}/")
    hall.manager.put(f"charities/{club}/", name="Club", licence_number="C", retired=True)
    assert rostered(hall) == [(1, "Band"), (15, "Club")]
    assert [each["name"] for each in month_end(hall)["statement"]["shares"]] == ["Band"]


def test_both_travel_in_the_file_and_an_import_leaves_past_months_alone(hall):
    band = add(hall, "Band")
    add_turn(hall, band, MONDAY, 2)
    pool(hall, hst_bp=15_00)
    content = export_setup()
    WeeklyDuty.objects.all().delete()
    SharingTerms.objects.all().delete()
    import_setup(actor=None, content=content)
    assert export_setup() == content

    night(hall, MONDAY, band)
    into_april(hall)
    march = lines(hall)
    import_setup(actor=None, content=content)
    assert SharingTerms.objects.count() == WeeklyDuty.objects.count() == 1
    edited = json.loads(content)
    edited["sharing"][0]["hst_bp"] = 5_00
    import_setup(actor=None, content=json.dumps(edited).encode())
    assert lines(hall) == march
    assert list(SharingTerms.objects.values_list("month", "hst_bp")) == [
        (MONDAY, 15_00),
        (APRIL, 5_00),
    ]
