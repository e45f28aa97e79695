"""Renaming something leaves the past as it was signed."""

import json
from datetime import time, timedelta

from hall.staff.models import Staff
from reports.framework.registry import all_reports
from reports.framework.running import result_of
from reports.pack import pack_files
from tests.reports.night import play_night
from tests.reports.oversight.test_charities import add, assign, night
from tests.reports.test_pack import words_of
from tests.support.hall import MONDAY

DAY = {"from": str(MONDAY), "to": str(MONDAY)}
BOOK = "6-on-regular-book"
# These tell of today, or of the renaming itself.
NOT_OF_THE_PAST = ("forecast", "audit-trail", "tonight")


def rename_everything(hall, charity):
    manager = hall.manager
    book = next(each for each in manager.get("products/") if each["code"] == BOOK)
    manager.put(f"products/{BOOK}/", **book | {"name": "Renamed book"})
    manager.put(f"charities/{charity}/", name="Renamed band", licence_number="B-2")
    manager.put("session-types/evening/", name="Renamed evening")
    manager.put("pots/loonie/", **manager.get("pots/loonie/")["settings"] | {"name": "Renamed pot"})
    manager.put("hall-details/", **manager.get("hall-details/") | {"name": "Renamed hall"})
    for each in Staff.objects.all():
        manager.patch(f"staff/{each.id}/", name=f"Renamed {each.username}")


def test_no_document_of_a_closed_session_takes_a_later_name(hall):
    band = add(hall, "Band")
    assign(hall, band)
    play_night(hall)
    signed = words_of(pack_files(hall.session["id"], "pdf")[0])
    rename_everything(hall, band)

    values = {
        "product": BOOK,
        "pot": "loonie",
        "session_type": "evening",
        "staff_id": hall.cashier.staff.id,
        "charity_id": band,
        "account": f"sales:{BOOK}",
    }
    addresses = [
        (f"reports/{report.name}/", DAY | filters)
        for report in all_reports()
        if report.name not in NOT_OF_THE_PAST
        for filters in ({}, {f.name: values[f.name] for f in report.filters if f.name in values})
    ]
    addresses += [("pots/loonie/control-sheet/", DAY), (hall.at("summary/"), {})]
    renamed = [
        (address, query)
        for address, query in addresses
        if "Renamed" in json.dumps(hall.auditor.get(address, **query))
    ]
    assert not renamed, renamed
    for page in (f"/tonight/{hall.session['id']}/summary/print/", "/pots/loonie/sheet/print/"):
        printed = hall.auditor.client.get(page).text.partition("<h1>")[2]
        assert "Loonie" in printed and "Renamed" not in printed
    again = words_of(pack_files(hall.session["id"], "pdf")[0])
    assert "Renamed" not in again and "Cashier Manager Ill." in again and "Renamed" not in signed
    sold = hall.auditor.get("reports/audit-trail/", **DAY, action="sale.made")
    assert "Renamed" not in json.dumps(sold) and "Cashier" in json.dumps(sold)


def test_dates_that_span_a_renaming_give_both_names_on_one_line(hall):
    band, tuesday = add(hall, "Band"), MONDAY + timedelta(1)
    night(hall, MONDAY, band, short=1_00)
    rename_everything(hall, band)
    assign(hall, band, tuesday)
    hall.set_clock(tuesday, time(18))
    hall.session = hall.manager.post(
        "sessions/", session_type="evening", business_date=str(tuesday)
    )
    hall.cashier.post(hall.at("sales/"), items={BOOK: 1}, total_cents=8_00)

    def names(report, first, last, column):
        return result_of(report, first, last).tables[0].values(column)

    assert names("sales", MONDAY, tuesday, "product") == ["Renamed book (was 6 ON Regular Book)"]
    assert names("sales", tuesday, tuesday, "product") == ["Renamed book"]
    assert names("charities", MONDAY, tuesday, "charity") == ["Renamed band (was Band)"]
    assert names("people", MONDAY, tuesday, "person") == ["Renamed cashier (was Cashier)"]


def test_a_reprinted_receipt_bears_the_name_that_the_hall_had(hall):
    hall.open()
    hall.sell()
    details = hall.manager.get("hall-details/")
    hall.wait(60)
    hall.manager.put("hall-details/", **details | {"name": "Renamed hall"})
    hall.sell()
    first, second = (hall.manager.client.get(f"/receipts/{n}/print/").text for n in (1, 2))
    assert (details["name"] in first, details["name"] in second) == (True, False)
