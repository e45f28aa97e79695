import io
import re
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from pypdf import PdfReader

from core.errors import Refusal
from core.inspection import find_faults
from demo.samples.programs import SINGLE_PERM
from games.models import Face, Perm, Program
from games.perms import large
from games.perms.reader import checksum
from games.selectors.paper import face_squares, faces_of, perm_named
from games.services import perms
from games.services.perms import generate_perm, import_perm, remove_perm
from tests.support.hall import refused

FILES = Path(__file__).parent / "perm_files"


def upload(person, address, file_name, **fields):
    file = SimpleUploadedFile(file_name, (FILES / file_name).read_bytes())
    return person.client.post(f"/api/v1/{address}", {"file": file, **fields})


def printing(hall, perm, **changes):
    order = {"serial": "A1", "colours": ["blue"], "faces_per_page": 3, "books": 1}
    return hall.manager.post(
        f"perms/{perm.id}/printings/", **{**order, "first_number": perm.first_number, **changes}
    )


def sheets(hall, run):
    pdf = hall.manager.client.get(f"/api/v1/printings/{run['id']}/paper.pdf").content
    return [page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages]


def test_a_preview_saves_nothing_and_an_import_saves_what_it_showed(hall):
    before = Perm.objects.count()
    preview = upload(hall.manager, "perms/preview/", "by-column-packed.txt").json()
    assert preview["layout"] == "by column, face number last, packed digits"
    assert Perm.objects.count() == before
    perm = upload(hall.manager, "perms/", "workbook.xlsx", name="Blue").json()
    assert (perm["face_count"], perm["checksum"]) == (12, preview["checksum"])
    assert hall.auditor.get(f"perms/{perm['id']}/faces/18001/") == preview["faces"][0]
    again = upload(hall.manager, "perms/preview/", "by-row.csv").json()
    assert again["warnings"] == ["The hall already has these faces: Blue."]


def test_a_bad_file_a_taken_name_or_a_cashier_imports_nothing(hall):
    before = Face.objects.count()
    bad = upload(hall.manager, "perms/", "bad-wrong-column.csv", name="Blue")
    assert (bad.status_code, bad.json()["error"]["details"]) == (400, {"line": 6})
    taken = upload(hall.manager, "perms/", "by-row.csv", name=SINGLE_PERM.upper())
    assert "already a perm" in taken.json()["error"]["fields"]["name"]
    assert upload(hall.cashier, "perms/", "by-row.csv", name="Blue").status_code == 403
    assert Face.objects.count() == before


def test_a_generated_perm_is_stored_whole(hall):
    perm = hall.manager.post("perms/generate/", name="Own", count=1000, first_number=501, dual=True)
    faces = faces_of(perm["id"])
    assert list(faces) == list(range(501, 1501))
    assert (len(set(faces.values())), len(faces[501][0])) == (1000, 2)
    assert face_squares(perm["id"], 1500) == faces[1500]
    assert face_squares(perm["id"], 10**30) is None


def test_only_a_seed_repeats_a_perm(db):
    seeds = {"a": 1, "b": 1, "c": None, "d": None}
    a, b, c, d = (generate_perm(actor=None, name=n, count=3, seed=s) for n, s in seeds.items())
    assert a.checksum == b.checksum != c.checksum != d.checksum


def test_a_perm_is_kept_once_it_is_in_a_program_or_played(hall):
    address = f"perms/{perm_named(SINGLE_PERM).id}/"
    with refused("in_use"):
        hall.manager.delete(address)
    hall.open()
    Program.objects.all().delete()
    with refused("in_use"):
        hall.manager.delete(address)


def test_an_unused_perm_can_be_removed(db):
    perm = import_perm(actor=None, name="Blue", content=(FILES / "by-row.csv").read_bytes())
    remove_perm(actor=None, perm_id=perm.id)
    assert (Perm.objects.count(), Face.objects.count()) == (0, 0)


def test_altered_faces_are_found_even_with_a_matching_checksum(db):
    perm = generate_perm(actor=None, name="Own", count=2)
    first = bytes(perm.faces.get(number=1).packed)
    perm.faces.update(packed=first)
    with pytest.raises(Refusal, match="have been altered"):
        faces_of(perm.id)
    Perm.objects.update(checksum=checksum([(1, first), (2, first)]))
    assert find_faults() == [
        "The faces of perm “Own” have been altered: its checksum does not match."
    ]


@pytest.mark.parametrize(("on", "dual"), [(1, False), (3, True), (6, False), (9, True)])
def test_paper_carries_the_faces_that_the_verifier_holds(hall, on, dual):
    perm = generate_perm(actor=None, name="Own", count=40, dual=dual, first_number=7001)
    run = printing(hall, perm, faces_per_page=on, books=2, colours=["blue", "orange"])
    printed = sheets(hall, run)
    assert [text.split()[0] for text in printed] == ["BLUE", "ORANGE"] * 2
    assert "Book 2, page 2 of 2" in printed[3]
    assert "Perm Own · Serial A1" in printed[3]
    found = re.findall(r"O\s+([\d\s]+)FREE\s*(\d{4})\s*A1", " ".join(printed))
    assert [int(number) for _, number in found] == list(range(7001, 7001 + 4 * on))
    for digits, number in found:
        held = face_squares(perm.id, int(number))
        assert "".join(digits.split()) == "".join(str(n) for square in held for n in square)


def test_large_print_spreads_a_page_over_sheets(hall):
    perm = generate_perm(actor=None, name="Own", count=9)
    run = printing(hall, perm, faces_per_page=9, large_print=True)
    assert [text.count("FREE") for text in sheets(hall, run)] == [2, 2, 2, 2, 1]


def test_print_runs_that_are_refused(hall):
    perm = generate_perm(actor=None, name="Own", count=9)
    printing(hall, perm)
    for changes, message in (
        ({"first_number": 3}, "Serial A1 already has faces 1 to 3"),
        ({"books": 4}, "needs 12 faces, and the perm has 9"),
        ({"books": 400, "large_print": True}, "800 sheets, and a run holds at most 600. Print 300"),
        ({"first_number": 10}, "Own has no face 10"),
        ({"colours": ["plaid"]}, "Choose from blue"),
    ):
        with refused() as refusal:
            printing(hall, perm, **changes)
        assert message in refusal.message
    with refused("in_use"):
        hall.manager.delete(f"perms/{perm.id}/")


def test_the_commands_work_on_an_empty_data_folder(installation):
    imported = installation.run("import_perm", FILES / "spreadsheet-export.csv", "--name", "Bleue")
    assert "Imported 12 faces" in imported.stdout, imported.stderr
    rows = installation.run("show_face", "bleue", 18001).stdout.splitlines()
    assert (len(rows), rows[0], rows[2]) == (5, "6 17 40 47 62", "7 24 FREE 59 67")


def test_the_odds_command(db, capsys):
    call_command("odds", "one line", "--calls", "20")
    assert round(float(capsys.readouterr().out.split()[-1]), 6) == 0.022874
    with pytest.raises(CommandError, match="Did you mean “Full Card”"):
        call_command("odds", "Ful Card", "--calls", "50")


def test_a_large_file_is_read_in_a_child_which_reports_progress_and_faults(monkeypatch):
    faces = dict(enumerate(large.generate(1500, False), 1))
    text = "".join(f"{number},{','.join(map(str, face))}\n" for number, face in faces.items())
    monkeypatch.setattr(large, "read_perm", None)  # This process cannot read it.
    progress = []
    assert perms.read_file(text.encode(), lambda *lines: progress.append(lines)).faces == faces
    assert progress == [(1000, 1501)]
    with pytest.raises(Refusal, match=r"^Line 1501: face number 1 is already") as refusal:
        perms.read_file((text + text.partition("\n")[0]).encode())
    assert refusal.value.details == {"line": 1501}


def test_a_perm_is_unseen_until_it_is_whole_and_is_cleared_away_if_it_never_is(hall, monkeypatch):
    def stored():
        return len(hall.manager.get("perms/")), Face.objects.count()

    def cut_the_power(**_perm):
        raise SystemExit

    listed, faces = stored()
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(perms, "_finish", cut_the_power)
        generate_perm(actor=None, name="Own", count=500)
    assert (stored(), find_faults()) == ((listed, faces + 500), [])
    hall.stay_in_use(1)
    generate_perm(actor=None, name="Own", count=3)
    assert stored() == (listed + 1, faces + 3)
