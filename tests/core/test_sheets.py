"""The reader of lists, on files as people and spreadsheets save them."""

from datetime import date, datetime
from io import BytesIO

import pytest
from openpyxl import Workbook

from core.sheets.columns import Column, Layout
from core.sheets.files import SheetError
from core.sheets.numbers import Unreadable, cents, rate_bp
from core.sheets.reader import MAX_LIST_BYTES, DateOrderNeeded, read_list

pytestmark = pytest.mark.standalone

LAYOUT = Layout(
    (
        Column("name", "Name", "nom"),
        Column("count", "Number of tickets", "billets", holds="number"),
        Column("price", "Price", "prix", holds="money"),
        Column("day", "Date", holds="date"),
    ),
    needs=[("name",), ("price",)],
    most_rows=5,
)
HEADINGS = "Name,Number of tickets,Price,Date\n"
TRESOR = [("Trésor", 2000, 1400_50, date(2027, 3, 15))]


def read(content, order=None):
    content = content.encode() if isinstance(content, str) else content
    records = read_list(content, LAYOUT, today=date(2027, 4, 1), date_order=order).records
    return [(r.text("name"), r.number("count"), r.cents("price"), r.day("day")) for r in records]


@pytest.mark.parametrize("encoding", ["utf_8", "utf_8_sig", "utf_16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        'List\r\n\r\nNAME ,No. Tickets,Price ($),date\r\nTrésor,"2,000","$1,400.50",3/15/2027\r\n',
        "sep=;\nDate;Prix;Autre;Billets;Nom\n15 mars 2027;1\xa0400,50 $;x;2 000;Trésor\n;;;\n",
        "Name\tBillets\tPrice\tDate\r Trésor \t2000.0\t1.400,5\t46461\rTotal\t2000\t1400,5",
        "Name|Billets|Price|Date\nTrésor|2E+03|CAD 1400.5|Mon, Mar 15th 2027 7:05 PM",
    ],
)
def test_one_list_is_read_the_same_however_it_was_saved(text, encoding):
    assert read(text.encode(encoding)) == TRESOR


@pytest.mark.parametrize("encoding", ["utf_8", "cp1252"])
@pytest.mark.parametrize("name", ["DÉPÔT", "ÉÉ “Al” ***4411 n° 50¢", "CAFÉ À", "DÉPÔT – 4"])
def test_accents_survive_in_a_short_file(name, encoding):
    assert read(f"Name,Price\n{name},$1.00".encode(encoding))[0][0] == name


def test_valid_utf_8_is_never_taken_for_another_encoding():
    rows = "DÉPÔT,1400.50\nFee,−250.00\n\x1b[31mDÉPÔT\x1b[0m,−4.95"
    found = [(name, price) for name, _, price, _ in read(f"Name,Price\n{rows}")]
    assert found == [("DÉPÔT", 1400_50), ("Fee", -250_00), ("DÉPÔT", -4_95)]


def test_a_workbook_gives_its_numbers_and_dates_from_the_sheet_that_has_the_list():
    book, saved = Workbook(), BytesIO()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Tickets")
    sheet.append(["Name", "Billets", "Price", "Date"])
    sheet.append(["Trésor", 2000, 1400.5000000000002, datetime.fromisoformat("2027-03-15")])
    book.save(saved)
    assert read(saved.getvalue()) == TRESOR


@pytest.mark.parametrize(
    ("text", "value"),
    [("(4.95)", -495), ("4.95-", -495), ("−$4,95", -495), ("$-1,200", -1200_00), ("50¢", 50)],
)
def test_amounts(text, value):
    assert cents(text) == value


@pytest.mark.parametrize("text", ["1.250", "0.505", "NaN", "#REF!", "about 5", "1,2,3", "--5"])
def test_a_doubtful_amount_is_not_guessed(text):
    with pytest.raises(Unreadable):
        cents(text)


def test_rates():
    assert [rate_bp(each) for each in ("13%", "13", "0.13", "0,5 %")] == [1300, 1300, 1300, 50]


def test_a_date_is_asked_about_unless_another_proves_the_order():
    doubtful = f"{HEADINGS}A,1,1,02/03/2027\n"
    with pytest.raises(DateOrderNeeded, match=r"Line 2: .* Mar 2, 2027 or Feb 3, 2027"):
        read(doubtful)
    assert read(doubtful, "mdy")[0][3] == date(2027, 2, 3)
    assert read(f"{doubtful}B,1,1,13/03/2027")[0][3] == date(2027, 3, 2)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (HEADINGS, "nothing below"),
        ("Title\nName,Date\nA,", "Line 2: no column is headed “Price”"),
        ("Name,Price,Price\nA,1,2", "Line 1: two columns"),
        ("Name,Price\n\nA,1,400.00", "Line 3: there are more cells than headings"),
        ('Name,Price\n"A,1\nB,2\n', "Line 2: a quotation mark"),
        ("Name;Price\nA;0,50\nB;1,250", "Line 3: “1,250”, under “Price”, could be thousands"),
        (f"{HEADINGS}A,1,1,13/3/2027\nB,1,1,3/13/2027", "Line 3: .* not written day first"),
        (f"{HEADINGS}A,1,1,2027-02-30", "Line 2: .* not a date"),
        (HEADINGS + "A,1,1\n" * 6, "more than 5 rows"),
        pytest.param("x" * (MAX_LIST_BYTES + 1), "larger than 2 MB", id="oversize"),
        (b"%PDF-1.7", "not a text file"),
    ],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(content, cause):
    with pytest.raises(SheetError, match=cause):
        read(content)
