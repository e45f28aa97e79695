"""A figure that is on two documents is the same on both, and on their files."""

import io

from openpyxl import load_workbook

from core.jobs.running import run_due_jobs
from reports.models import SessionPack
from tests.reports.night import count_and_close, play_night, sell_and_play
from tests.reports.oversight.test_charities import add, night
from tests.reports.test_pack import words_of
from tests.support.hall import MONDAY

DAY = {"from": str(MONDAY), "to": str(MONDAY)}


def file_at(person, address):
    return person.client.get(f"/api/v1/{address}", DAY)


def rows_of(workbook, sheet):
    return list(load_workbook(io.BytesIO(workbook))[sheet].values)


def table_of(hall, report, name, **filters):
    tables = hall.auditor.get(f"reports/{report}/", **DAY, **filters)["tables"]
    return next(each for each in tables if each["name"] == name)


def test_an_opening_balance_is_never_counted_as_added(hall):
    hall.manager.post("pots/loonie/opening/", balance_cents=1_846_00)
    hall.open()
    hall.sell()
    hall.sell("Loonie Pot Ticket", 10, book_seen=True)
    hall.indicator(9)
    hall.play("Page 2")

    for history in hall.auditor.get("pots/"):
        totals = hall.auditor.get(f"pots/{history['code']}/control-sheet/", **DAY)["totals"]
        [row] = table_of(hall, "pots", "by-pot", pot=history["code"])["rows"]
        for figure in ("entered_cents", "added_cents", "guarantee_cents"):
            assert totals[figure] == row[figure]
        assert totals["closing_cents"] == row["at_the_end_cents"]
        if history["code"] == "loonie":
            assert (totals["entered_cents"], totals["added_cents"]) == (1_846_00, 13_00)

    sheet = "pots/loonie/control-sheet"
    assert "Total $0.00 $1,846.00 $13.00" in words_of(
        file_at(hall.paymaster, f"{sheet}.pdf").content
    )
    total = rows_of(file_at(hall.paymaster, f"{sheet}.xlsx").content, "Control sheet")[-1]
    assert total[3:6] == (0, 1_846, 13)
    assert file_at(hall.cashier, f"{sheet}.pdf").status_code == 403
    assert file_at(hall.paymaster, f"{sheet}.doc").status_code == 404
    assert file_at(hall.paymaster, "pots/none/control-sheet.pdf").status_code == 404


def test_the_packs_workbook_is_saved_at_the_close(hall):
    sell_and_play(hall)
    assert ("Report", "Session pack (draft)") in rows_of(
        file_at(hall.auditor, hall.at("pack.xlsx")).content, "About"
    )
    count_and_close(hall)
    run_due_jobs()
    saved = file_at(hall.auditor, hall.at("pack.xlsx")).content
    assert saved == bytes(SessionPack.objects.get().workbook)
    assert ("6 ON Regular Book", 8, 96, 0, -8, 88) in rows_of(saved, "Sales by product")


def test_the_pack_and_the_reports_of_its_night_agree(hall):
    play_night(hall)
    pack = file_at(hall.auditor, hall.at("pack.xlsx")).content
    about = dict(rows_of(pack, "About"))
    [takings] = table_of(hall, "takings", "by-session")["rows"]
    for figure in ("Sales", "Prizes", "Other", "Net"):
        assert round(100 * about[figure]) == takings[f"{figure.lower()}_cents"] != 0
    assert about["Players"] == table_of(hall, "attendance", "by-session")["rows"][0]["players"]
    for sheet, place, report, table, key in (
        ("Sales by product", -1, "sales", "by-product", "net_sales_cents"),
        ("Voids", -1, "people", "by-person", "voided_cents"),
        ("Refunds", -1, "people", "by-person", "refunded_cents"),
        ("Tills and runners", -1, "people", "by-person", "over_or_short_cents"),
        ("Pot control sheets", 3, "pots", "by-pot", "added_cents"),
        ("Pot control sheets", 4, "pots", "by-pot", "guarantee_cents"),
        ("Pot control sheets", 5, "pots", "by-pot", "won_cents"),
    ):
        reported = sum(row[key] for row in table_of(hall, report, table)["rows"])
        assert abs(round(100 * rows_of(pack, sheet)[-1][place])) == abs(reported) != 0


def test_one_charitys_statement_shows_how_its_share_was_divided(hall):
    band, club = add(hall, "Band"), add(hall, "Club")
    hall.manager.post("charities/shares/", month=str(MONDAY), share_bp=50_00)
    for number, (charity, short) in enumerate([(band, 0), (club, 0), (club, -10)], start=1):
        night(hall, MONDAY.replace(day=number), charity, short)

    rows = table_of(hall, "charities", "dividing-the-pool", charity_id=band)["rows"]
    keys = ("charity", "sessions", "working", "rounded_down_cents", "odd_cent_cents", "share_cents")
    assert [tuple(row[key] for key in keys) for row in rows] == [
        ("Band", 1, "$120.05 × 1 ÷ 3", 40_01, 1, 40_02),
        ("Worked by others", 2, "The rest", 80_03, 0, 80_03),
    ]
