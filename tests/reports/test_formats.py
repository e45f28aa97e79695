import csv
import io
from dataclasses import replace
from datetime import date
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from django.core.management import CommandError, call_command
from openpyxl import load_workbook
from pypdf import PdfReader

from core.pdf.fonts import load_fonts
from reports import formats
from reports.formats.pdf import pdf_file
from reports.formats.pdf_parts import BOLD, PLAIN, Grid
from reports.framework import ReportRequest, Result, Table, money, text
from reports.framework.running import make
from sessions.models import Offer
from tests.support.hall import MONDAY, refused

NASTY = '=HYPERLINK("x")<b>&'


@pytest.fixture
def sold(hall):
    hall.open()
    hall.sell(quantity=3)
    hall.sell("Share The Wealth", 2, book_seen=True)
    Offer.objects.filter(code="share-the-wealth").update(name=NASTY)
    return hall


def download(hall, name, **query):
    response = hall.auditor.client.get(f"/api/v1/reports/{name}", query)
    assert response.status_code == 200, response.content
    return response.content


def test_every_format_gives_the_same_figures_and_keeps_text_as_text(sold):
    table = sold.auditor.get("reports/sales/")["tables"][0]
    assert [(row["product"], row["net_sales_cents"]) for row in table["rows"]] == [
        ("6 ON Regular Book", 2400),
        (NASTY, 200),
    ]

    assert list(csv.reader(io.StringIO(download(sold, "sales.csv").decode("utf-8-sig")))) == [
        ["Product", "Sold", "Voided", "Refunded", "Net sales", "Share (%)"],
        ["6 ON Regular Book", "24.00", "0.00", "0.00", "24.00", "92.31"],
        [f"'{NASTY}", "2.00", "0.00", "0.00", "2.00", "7.69"],
    ]

    book = load_workbook(io.BytesIO(download(sold, "sales.xlsx")))
    sheet = book["By product"]
    assert (sheet["A3"].value, sheet["A3"].data_type) == (NASTY, "s")
    assert [cell.value for cell in sheet["E"]] == ["Net sales", 24, 2, 26]
    assert Decimal(str(sheet["F3"].value)) == Decimal("0.0769")
    assert book["About"].row_dimensions[book["About"].max_row].height > 15  # Its note wraps.
    headings = [cell.value for cell in book["About"]["A"]]
    assert headings[:5] == ["Report", "Hall", "Covers", "Made", "Latest audit entry"]
    assert book["By day"]["A2"].value.date() == date(2027, 3, 1)

    printed = PdfReader(io.BytesIO(download(sold, "sales.pdf"))).pages[0].extract_text()
    assert NASTY in printed and "$26.00" in printed

    page = sold.auditor.client.get("/reports/sales/").content.decode()
    assert "$26.00" in page and "&lt;b&gt;&amp;" in page and NASTY not in page


def test_the_command_writes_what_the_api_does(sold, tmp_path):
    out = io.StringIO()
    call_command("report", "sales", "--from=2027-03-01", "--to=2027-03-01", stdout=out)
    assert out.getvalue() == download(sold, "sales.csv").decode("utf-8-sig")

    call_command("report", "sales", f"--output={tmp_path / 'sales.pdf'}")
    assert (tmp_path / "sales.pdf").read_bytes().startswith(b"%PDF")

    with pytest.raises(CommandError, match=r"The reports are: .*sales"):
        call_command("report", "takings-by-moon")


def test_bad_questions_are_refused_in_hall_words(sold, monkeypatch):
    for query, words in [
        ({"from": "2027-03-02", "to": "2027-03-01"}, "after the last"),
        ({"from": "2020-01-01"}, "at most 731 days"),
        ({"from": "March"}, "Enter a date"),
        ({"product": "beer"}, "choose from"),
        ({"session_id": "9" * 30}, "whole number"),
        ({"colour": "blue"}, "no such filter"),
        ({"table": "legs"}, "by-product, by-day"),
    ]:
        with refused("bad_input") as refusal:
            sold.auditor.get("reports/sales/", **query)
        assert words in refusal.message
        assert words in sold.auditor.client.get("/reports/sales/", query).content.decode()

    monkeypatch.setitem(formats.FORMATS, "csv", formats.FORMATS["csv"]._replace(most_rows=1))
    with refused("too_many_rows"):
        sold.auditor.get("reports/sales.csv")


def test_a_total_takes_a_row_with_it_to_the_next_page():
    def table_of(rows):
        table = Table("t", "T", [text("a", "A"), money("b_cents", "B")], [["x", 1]] * rows)
        return Grid(table, ZoneInfo("UTC")).flowable(500)

    def height(flowable):
        return flowable.wrap(500, 700)[1]

    load_fonts(PLAIN, BOLD)
    _, rest = table_of(5).split(500, height(table_of(5)) - 1)
    a_row = height(table_of(5)) - height(table_of(4))
    assert height(rest) == pytest.approx(height(table_of(5)) - 4 * a_row)


def test_a_bottom_line_is_bold_and_on_the_page_that_is_signed(hall):
    output = make("sales", ReportRequest(MONDAY, MONDAY, ZoneInfo("UTC")))
    columns = [text("line", "Line"), money("amount_cents", "Amount", summed=False)]
    nothing, pages = Table("none", "Deposits", columns, []), set()
    for length in range(30, 46, 2):
        rows = [*([f"Line {n}", n] for n in range(length)), ["What is left", 1]]
        table = Table("lines", "Lines", columns, rows, has_bottom_line=True)
        signed = replace(output, result=Result([table, nothing], signatures=["Manager"]))
        printed, fonts = PdfReader(io.BytesIO(pdf_file(signed))).pages, {}
        last = printed[-1].extract_text(
            visitor_text=lambda words, _a, _b, font, _size, seen=fonts: seen.update(
                {words.strip(): font}
            )
        )
        assert "Signatures" in last and "SemiBold" in fonts["What is left"]["/BaseFont"]
        assert "".join(page.extract_text() for page in printed).count("$") == len(rows)
        pages.add(len(printed))
    assert pages == {1, 2}
