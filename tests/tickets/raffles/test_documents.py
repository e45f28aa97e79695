"""Raffles in the set-up file, the guide, the pack, the reports and a restore."""

import json

import pytest

from accounting.statements.selectors.sums import sums_between
from hall.backups.recovery_key import hall_key
from hall.backups.services.backups import restore
from hall.backups.writing import write_backup
from hall.details.selectors.hall import the_hall
from planning.services.setup_file import export_setup, import_setup
from reports.guide.chapters import the_guide
from reports.pack import pack_of
from sessions.models import BingoSession
from tests.hall.backups.test_restoring import empty_the_hall
from tests.reports.test_a_hard_month import result_of
from tests.support.deals import give_back, stock, take
from tests.support.hall import MONDAY, Person, refused
from tests.support.raffles import ACE, draw, sell, witnessed

pytestmark = pytest.mark.standalone


def test_raffles_travel_in_the_set_up_file_and_are_printed_in_the_guide(hall):
    hall.manager.post("raffles/", **ACE, session_types=["evening"], weekdays=[1])
    setup = json.loads(export_setup())
    setup["raffles"][0]["prize_bp"] = 25_00
    import_setup(actor=None, content=json.dumps(setup).encode())

    [chapter] = [each for each in the_guide().chapters if each.title == "Raffles"]
    words = str(chapter.blocks)
    assert "each Evening session on Tuesdays" in words
    assert "wins 25% of the session's sales" in words
    hall.open()
    assert hall.manager.get(hall.at("raffles/")) == []


def test_the_pack_and_the_reports_keep_raffles_apart_from_bingo(hall):
    hall.manager.post("raffles/", **ACE)
    stock(hall)
    hall.open()
    take(hall)
    give_back(hall, "A100", 1_900, 60_00)
    sell(hall, "ace", 9)
    basket = {"items": {"6-on-regular-book": 1}, "raffles": {"ace:3": 1}}
    hall.cashier.post(hall.at("sales/"), total_cents=13_00, **basket)
    tonight = {stat.key: stat.value for stat in result_of("tonight", MONDAY, MONDAY).stats}
    assert tonight["raffle_win_cents"] == 25_00
    draw(hall, "ace", 30)
    witnessed(hall, "ace", "award", card="QH")
    hall.close()

    pack = pack_of(BingoSession.objects.get(), the_hall())
    wanted = {"sales_cents": 8_00, "break_open_win_cents": 40_00, "raffle_win_cents": 25_00}
    assert {stat.key: stat.value for stat in pack.stats}.items() >= wanted.items()
    assert pack.table("sales-by-seller").total("sold_cents") == 8_00
    assert pack.table("raffles-by-seller").values("tickets") == [27, 3]
    assert pack.table("ticket-pots").values("stands_at_cents") == [15_00]
    by_day = result_of("takings", MONDAY, MONDAY).table("by-day")
    assert {key: by_day.total(key) for key in wanted} == wanted
    report = result_of("raffles", MONDAY, MONDAY)
    assert report.table("raffles").values("into_pot_cents") == [15_00]
    assert report.table("raffle-draws").values("outcome") == ["Won, with the queen of hearts"]
    [sums] = [each for key, each in sums_between(MONDAY, MONDAY)[MONDAY].items() if key]
    assert sums.pots_change["raffles"] == 15_00


def test_no_number_is_sold_again_after_a_restore(hall, tmp_path):
    hall.manager.post("raffles/", **ACE)
    hall.open()
    sell(hall, "ace")
    write_backup(tmp_path / "hall.zip")
    lost = sell(hall, "ace", 100)["number"]
    empty_the_hall()
    restore(tmp_path / "hall.zip", hall_key().printed)

    for job in ("runner", "manager", "caller"):
        setattr(hall, job, Person(getattr(hall, job).staff))
    assert sell(hall, "ace")["first_number"] > lost
    with refused("ticket_not_sold") as refusal:
        draw(hall, "ace", lost)
    assert "restored from a backup" in refusal.message
