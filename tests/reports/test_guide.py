from datetime import timedelta

from django.test import Client

from reports.guide.blocks import GuideTable
from reports.guide.chapters import the_guide
from tests.planning.programs import change_game
from tests.reports.test_pack import words_of
from tests.support.hall import MONDAY
from tests.support.staff import found, hire


def rows_in(title):
    [chapter] = [each for each in the_guide().chapters if each.title == title]
    tables = [block for block in chapter.blocks if isinstance(block, GuideTable)]
    return [[cell.text for cell in cells] for table in tables for cells in table.rows]


def test_it_gives_the_published_prices_refunds_and_odds(hall):
    assert ["6 ON Regular Book", "$8.00", "$6.00", "$8.00", "$8.00"] in rows_in("Prices")
    assert ["5 of 6", "$5.00", "$6.65", "$7.50", "$10.00"] in rows_in("Refunds")
    odds = rows_in("Odds of winning")
    assert ["Bonanza", "Full Card within 50 calls", "1 in 212,085"] in odds
    assert odds[0][:2] == ["One Line", "1 in 43.7"]


def test_it_gives_coming_prices_every_event_with_its_prices_and_every_closure(hall):
    def after(days):
        return str(MONDAY + timedelta(days))

    book = "6-on-regular-book"
    for days, cents in ((10, 9_50), (200, 11_25)):
        new = {"session_type": "evening", "starts_on": after(days), "prices_cents": {book: cents}}
        hall.manager.post("price-lists/", **new)
    for n in range(14):
        event = {"session_type": "evening", "name": f"Gala {n}", "starts_at": "19:00"}
        hall.manager.post("special-events/", date=after(188 + n), **event)
        hall.manager.post("closed-days/", date=after(100 + 2 * n), reason=f"Repair {n}")
    hall.manager.post("closed-days/", date=after(31), until=after(60), reason="New roof")

    for words in (Client().get("/guide/").text, words_of(Client().get("/guide.pdf").content)):
        for expected in (
            "New prices from Thursday, March 11, 2027",
            "was $8.00",
            "was $9.50",
            "Paid $11.25",
            "Gala 13, Saturday, September 18, 2027",
            "Thursday, April 1, 2027 to Friday, April 30, 2027 (30 days): New roof",
            "Repair 13",
        ):
            assert expected in words
    assert rows_in("Prices")[-2:] == [["6 ON Regular Book", each] for each in ("$9.50", "$11.25")]


def test_the_public_page_and_the_pdf_follow_the_set_up(hall):
    before = Client().get("/guide.pdf").content
    hall.manager.post("policies/", title="<b>Pets & seats", text="No <i>dogs</b>.\n" + "W" * 4_000)
    prize = {"kind": "merchandise", "merchandise": "A <ham>", "amount_cents": 30_00}
    change_game(hall, "Lightning", parts=[{"pattern": "One Line", "prize": prize}])
    page = Client().get("/guide/").text
    for words in (
        "&lt;b&gt;Pets &amp; seats",
        "A &lt;ham&gt;, or $30 in cash",
        "65% of Loonie Pot Ticket sales",
        "Know your limit",
        "same last digit",
        "Patterns that can be made in several ways",
        "no regulator has approved the software",
    ):
        assert words in page
    after = Client().get("/guide.pdf").content
    assert after.startswith(b"%PDF")
    assert len(after) > len(before)


def test_the_public_pdf_is_set_once_however_often_it_is_asked_for(hall, monkeypatch):
    first = Client().get("/guide.pdf").content
    monkeypatch.setattr("reports.guide.pdf.in_subprocess", None)
    assert Client().get("/guide.pdf").content == first


def test_a_hall_with_nothing_set_up_still_has_a_guide(db):
    found()
    hire("manager", password=None)
    assert [chapter.title for chapter in the_guide().chapters] == [
        "House rules",
        "Refunds",
        "Good to know",
    ]
    assert Client().get("/guide.pdf").content.startswith(b"%PDF")
