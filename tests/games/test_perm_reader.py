import io
import re
import zipfile
from contextlib import suppress
from pathlib import Path
from random import Random

import openpyxl
import pytest

from core.sheets.files import SheetError
from games.perms.reader import read_perm
from games.perms.rows import MAX_FILE_BYTES, MAX_UNZIPPED_BYTES
from games.rules.faces import face_rows, generate_faces, pack, unpack

FILES = Path(__file__).parent / "perm_files"
BY_ROW = (FILES / "by-row.csv").read_text()
DUAL = (FILES / "dual-dab.csv").read_text()
BLOCKS = (FILES / "blocks.csv").read_text()
HEADINGS, BARE = BY_ROW.split("\n", 1)
FACES = read_perm(BY_ROW.encode()).faces


def each_row(text, change, separator=","):
    return "\n".join(separator.join(change(line.split(","))) for line in text.splitlines())


def workbook(*sheets):
    book = openpyxl.Workbook()
    for text in sheets:
        sheet = book.create_sheet()
        for line in text.splitlines():
            sheet.append(line.split(","))
    book.save(output := io.BytesIO())
    return output.getvalue()


def refusal(content):
    with pytest.raises(SheetError) as caught:
        read_perm(content.encode() if isinstance(content, str) else content)
    return str(caught.value)


@pytest.mark.parametrize("path", sorted(FILES.glob("[bsw][lypo]*")), ids=lambda path: path.name)
def test_every_layout_gives_the_same_faces(path):
    faces = read_perm(path.read_bytes()).faces
    assert faces == FACES
    assert list(faces) == list(range(18001, 18013))
    assert [" ".join(row) for row in face_rows(unpack(faces[18001]))] == [
        "6 17 40 47 62",
        "3 29 31 52 69",
        "7 24 FREE 59 67",
        "11 30 34 60 61",
        "1 21 44 49 70",
    ]


def test_dual_dab():
    perm = read_perm(DUAL.encode())
    assert perm.dual
    assert face_rows(unpack(perm.faces[101]))[2] == ["3/8", "18/23", "FREE", "48/53", "63/68"]


SAVED_AS = {
    "UTF-16": BY_ROW.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no mark": BY_ROW.encode("utf-16-le"),
    "a mark before the first face": BARE.encode("utf-8-sig"),
    "old Mac lines": BY_ROW.replace("\n", "\r").encode(),
    "quoted": each_row(BY_ROW, lambda cells: [f'"{text}"' for text in cells]).encode(),
    "decimal commas": re.sub(r"(\d+)", r"\1,00", BARE.replace(",", ";")).encode(),
    "thousands": re.sub(r"(?m)^18(\d+)", r'"18,\1"', BARE).encode(),
    "columns reversed": each_row(BY_ROW, lambda cells: cells[::-1]).encode(),
    "an extra column": each_row(BY_ROW, lambda cells: ["blue", *cells]).encode(),
    "empty columns": each_row(BARE, lambda cells: ["", cells[0], "", *cells[1:]]).encode(),
    "a wrapped heading": BY_ROW.replace("face", '"Card\nnumber"').encode(),
    "remarks and totals": f"# Blue\n{BY_ROW}\nTotal{',99' * 25}\nPrinted today".encode(),
    "blocks in a workbook": workbook(f"Blue series\n{BLOCKS}"),
    "blocks with spaces and no centre": re.sub("FREE|,", " ", BLOCKS).encode(),
    "blocks with decimal commas": re.sub(r"(\d+)", r"\1,00", BLOCKS.replace(",", ";")).encode(),
    "blocks with remarks": BLOCKS.replace("\n", ",blue\n").replace("Card", "A: card").encode(),
    "blocks numbered below": re.sub(r"(Card.*\n)((?:.*\n){6})", r"\2\1", BLOCKS).encode(),
    "blocks numbered beside": re.sub(r"Card (\d+).*\n.*\n", r"\1,", BLOCKS).encode(),
    "a notes sheet first": workbook("Blue series,2026", BY_ROW),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_however_it_was_saved(name):
    assert read_perm(SAVED_AS[name]).faces == FACES


def test_small_face_numbers_are_not_taken_for_squares():
    faces = dict(enumerate(map(pack, generate_faces(15, rng=Random(4))), start=1))
    for line in ("{0} {1}", "{1} {0}"):
        lines = (line.format(number, " ".join(map(str, face))) for number, face in faces.items())
        assert read_perm("\n".join(lines).encode()).faces == faces


REFUSED = {
    "Line 6: face 18005 has 44 under B": (FILES / "bad-wrong-column.csv").read_text(),
    "Line 10: face number 18002 is already on line 3": (
        FILES / "bad-repeated-number.csv"
    ).read_text(),
    "Line 1: face 18001 has 44 under B": BARE.replace("18001,6,", "18001,44,"),
    "Line 1: face 18001 has 3 twice": BARE.replace("18001,6,", "18001,3,"),
    "Line 1: “#REF!” is not a face number": BARE.replace("18001", "#REF!"),
    "Line 1: “1.80E+04” is not a face number. A spreadsheet": BARE.replace("18001", "1.80E+04"),
    "Line 1: “6.03071E+55” is not a face. A spreadsheet": "6.03071E+55\n2.04111E+55",
    "Line 1: this line has 25 values where a face has 26": BARE.replace("18001,6,", "18001,"),
    "Line 14: this line has 3 values": BY_ROW + "18013,1,16",
    "Line 1: the face has no face number": each_row(BARE, lambda cells: cells[1:]),
    "Line 2: face 101 has “6-Jan” under B, which is not a bingo number. A spreadsheet has "
    "turned it into a date": DUAL.replace(",1/6,", ",6-Jan,"),
    "Line 15: face 101 is Dual Dab, and the faces above it are not": BY_ROW + DUAL,
    "Line 1: this is not a 75-ball face": "1," + "80," * 25,
    "Line 1: this line is far too long": "1," * 3000,
    "Line 1: face 18001 has 44 under B, which": BLOCKS.replace("\n6,17,", "\n44,17,", 1),
    "Line 3: the face that starts here has 4 of": BLOCKS.replace("3,29,31,52,69\n", ""),
    "Line 4: this line has 4 values": BLOCKS.replace("3,29,31,52,69", "3,29,52,69"),
    "Line 11: this face has no face number": BLOCKS.replace("Card 18002", ""),
    "Line 9: face number 18001 is already on line 1": BLOCKS.replace("18002", "18001"),
    "Line 9: face number 18002 has no squares": BLOCKS[: BLOCKS.index("2,16,34")],
    "No faces were found": HEADINGS,
    "The file has more than 1,000,000 lines": "\n" * 1_000_001,
    "This is not a text file": b"\x89PNG" + bytes(range(256)) * 9,
    "This is not a workbook": b"PK\x03\x04 cut short",
    "This is not a workbook that": (FILES / "workbook.xls").read_bytes()[:3000],
    "This was saved as a web page": "<html><table><tr><td>18001",
    "Sheet “Sheet2” holds faces, and so does": workbook(BY_ROW, BY_ROW),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_file_names_its_line_and_cause(message):
    assert refusal(REFUSED[message]).startswith(message)


@pytest.mark.parametrize("path", sorted(FILES.glob("b[ly]*")), ids=lambda path: path.name)
def test_a_stray_character_never_loses_or_alters_a_face(path):
    rng, original = Random(5), path.read_bytes()
    for _ in range(60):
        at = rng.randrange(len(original))
        damaged = original[:at] + bytes([rng.choice(b'x#"?\0\xff')]) + original[at:]
        with suppress(SheetError):
            assert read_perm(damaged).faces == FACES


def test_size_limits():
    assert "larger than 20 MB" in refusal(bytes(MAX_FILE_BYTES + 1))
    with zipfile.ZipFile(bomb := io.BytesIO(), "w") as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b"")
        archive.filelist[0].file_size = MAX_UNZIPPED_BYTES + 1
    assert "too large once unpacked" in refusal(bomb.getvalue())
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["BZ1000000"] = 1
    book.save(stray := io.BytesIO())
    assert "Save it as CSV" in refusal(stray.getvalue())


def test_oddities_are_noted():
    twin = BARE.splitlines()[0].replace("18001", "18020")
    assert read_perm(f"{BY_ROW}{twin}".encode()).warnings() == [
        "Face numbers missing between the first and the last: 7.",
        "Faces that repeat an earlier face under another number: 1.",
    ]
