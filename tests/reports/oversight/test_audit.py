from datetime import time, timedelta

import pytest
from django.db import connection

from core.audit.models import AuditEntry
from core.database import triggers
from core.errors import Refusal
from core.faults import record_fault
from core.jobs.registry import all_jobs
from core.jobs.running import _attempt, queue
from core.web.errors import as_refusal
from hall.details.selectors.hall import audit_head
from sales.printing.delivery import print_slip
from tests.sales.printing.printer import NetworkPrinter
from tests.support.hall import MONDAY, refused
from tests.support.staff import Station


def rows(hall, name, table=0, **asked):
    return hall.auditor.get(f"reports/{name}/", **asked)["tables"][table]["rows"]


def stats(hall, name, **asked):
    return {s["label"]: s["value"] for s in hall.auditor.get(f"reports/{name}/", **asked)["stats"]}


def troubled_game(hall):
    hall.open()
    hall.sell()
    hall.start("Page 2")
    hall.call("1 16 32")
    hall.wait(1)
    hall.correct(32, 31)
    hall.caller.post(hall.in_game("late-balls/"), call_number=4, balls=[46, 61])
    hall.claim(1)
    closing = hall.close_part()
    hall.wait(1)
    bad = [closing["claims"][0]["id"]]
    hall.manager.post(
        f"closings/{closing['id']}/reconstruct/", reason="Altered.", bad_claim_ids=bad
    )
    hall.wait(1)
    hall.call("2")


def test_a_replay_shows_the_record_as_it_stood_at_each_step(hall):
    troubled_game(hall)
    steps = hall.auditor.get(hall.in_game("replay/"))["steps"]
    kinds = "ball ball ball correction ball ball claim close reconstruction ball"
    assert [step["kind"] for step in steps] == kinds.split()
    assert (steps[2]["calls"], steps[3]["calls"]) == ([1, 16, 32], [1, 16, 31])
    assert steps[4]["words"] == "Call 4: G-46. Entered late."
    assert steps[7]["words"].endswith("$50.00 to face 1.")
    assert [(face["label"], face["missing"]) for face in steps[6]["faces"]] == [("Face 1", 0)]
    (game,) = rows(hall, "replays", only="corrected")
    counted = ("balls", "claims", "corrections", "entered_late", "reopened")
    assert [game[each] for each in counted] == [6, 1, 1, 2, 1]


def test_a_replay_tells_how_a_correction_changed_each_verdict(hall):
    hall.open()
    hall.start("Page 2")
    hall.call("1 16 31 46 62")
    hall.claim(1)
    for wrong, right in ((62, 61), (31, 32)):
        hall.wait(1)
        hall.correct(wrong, right)
    hall.call("70")
    hall.wait(1)
    hall.correct(32, 31)
    steps = hall.auditor.get(hall.in_game("replay/"))["steps"]
    assert [step["words"].split(". ", 2)[-1] for step in steps[6:] if step["kind"] != "ball"] == [
        "Face 1 is a bingo after all, complete on call 5.",
        "Face 1 is no longer a bingo. Verdict on face 1: Not valid. It still needs N-31.",
        "Face 1 is a bingo after all, complete on call 5.",
    ]
    assert steps[5]["words"].endswith("As the record stood, it was not a bingo.")
    assert [bool(step["faces"][0]["missing"]) for step in steps[5:8]] == [True, False, True]


def test_only_true_draws_of_the_blower_are_counted(hall):
    hall.open()
    hall.start("Page 1")
    hall.call("1 2 3 4 13")
    hall.correct(4, 5)
    drawn = [row["ball"] for row in rows(hall, "ball-frequency") if row["drawn"]]
    assert drawn == ["B-1", "B-2", "B-3", "B-5", "B-13"]
    assert rows(hall, "ball-frequency", source="software") == []


def test_the_trail_is_searched_and_read_in_words(hall):
    troubled_game(hall)
    whose = {"staff_id": hall.cashier.staff.id, "session_id": hall.session["id"]}
    (sale,) = rows(hall, "audit-trail", **whose)
    assert (sale["action"], "total $8.00" in sale["details"]) == ("Sale made", True)
    assert rows(hall, "audit-trail", text="cashier $8.00") == [sale]
    assert hall.auditor.get(f"audit/entries/{sale['audit_entry']}/")["facts"]["total_cents"] == 8_00
    assert rows(hall, "audit-trail", text="cashier $0.80") == []
    page = hall.auditor.client.get(sale["links"]["audit_entry"]).text
    assert "Matches" in page and "Sales: 6 ON Regular Book" in page
    (miscall,) = rows(hall, "audit-trail", action="ball.corrected", text="N31")
    assert "N-32 was not drawn. The ball was N-31." in miscall["details"]
    assert "game Page 2" in miscall["details"]
    assert rows(hall, "audit-trail", text="%'") == rows(hall, "audit-trail", to="2027-02-01") == []


def test_the_chain_check_finds_an_altered_entry(hall):
    hall.open()
    head = audit_head()
    assert stats(hall, "audit-check", head=head.hash[:16]) == {
        "Finding": "Intact",
        "Entries checked": head.number,
        "Printed head": "Found",
    }
    assert stats(hall, "audit-check", head="0" * 16)["Printed head"] == "Not found"
    connection.check_constraints()
    triggers.drop()
    entry = AuditEntry.objects.filter(number=head.number)
    entry.update(action="session.closed")
    assert "has been altered" in rows(hall, "audit-check")[0]["fault"]
    entry.update(action="session.opened")
    connection.check_constraints()
    triggers.install()


def test_wrong_tries_and_lockouts_are_reported_after_midnight_too(hall):
    hall.set_clock(MONDAY, time(23), timedelta(hours=2))
    for _ in range(5):
        Station().sign_in("cashier", "wrong")
    Station().sign_in("my secret password", "wrong")
    found = [(row["person"], row["wrong_tries"], row["lockouts"]) for row in rows(hall, "sign-ins")]
    assert found == [("An unknown username", 1, 0), ("Cashier", 5, 1)]


@pytest.fixture
def fault_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return tmp_path / "faults"


def test_errors_are_kept_without_their_messages(hall, fault_folder):
    as_refusal(KeyError("a player's name"))
    record_fault("printer", "Till 1 did not answer", TimeoutError())
    (log,) = fault_folder.iterdir()
    assert "name" not in log.read_text()
    with log.open("a") as cut_short:
        cut_short.write('["2027-')
    found = [(row["kind"], row["details"]) for row in rows(hall, "errors")]
    assert found == [("Server error", "KeyError"), ("Printer fault", "TimeoutError")]
    with refused("not_allowed"):
        hall.cashier.get("reports/errors/")


def test_a_failed_job_and_a_silent_printer_are_reported(hall, fault_folder):
    with NetworkPrinter() as switched_off, pytest.raises(Refusal):
        printer = hall.manager.post("printers/", name="Till 1", address=switched_off.address)
        print_slip(printer_id=printer["id"], rows=[])
    job = next(iter(all_jobs().values()))
    _attempt(job, queue(job.name, no_such_argument=1))
    assert {row["kind"]: row["what_happened"] for row in rows(hall, "errors")} == {
        "Printer fault": "Till 1 did not answer",
        "Failed job": f"“{job.title}” failed on try 0",
    }
