from datetime import time

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.audit.models import AuditEntry
from core.errors import Refusal
from ledger import accounts
from ledger.selectors import net_sales
from sales.till.selectors.attendance import head_count
from sales.till.selectors.receipts import holdings
from sales.till.services.sell import sell
from sessions.models import Offer
from sessions.selectors.sessions import get_session
from tests.sales.books import books, deposit
from tests.support.hall import MONDAY, refused

BOOK = "6-on-regular-book"


def test_a_package_keeps_the_full_price_of_what_feeds_a_prize(hall):
    session = hall.open()["id"]
    receipt = hall.cashier.post(
        hall.at("sales/"), packages={"night-out": 2}, total_cents=24_00, cash_cents=50_00
    )
    assert (receipt["number"], receipt["change_cents"]) == (1, 26_00)
    assert net_sales(session) == {
        BOOK: 14_00,
        "loonie-pot-ticket": 4_00,
        "lightning": 3_00,
        "share-the-wealth": 2_00,
        "bonanza": 1_00,
    }


def test_a_split_tender_rounds_its_cash_and_a_void_undoes_all_of_it(hall):
    hall.open()
    Offer.objects.filter(code=BOOK).update(price_cents=10_53)
    receipt = hall.sell(card_cents=5_00, card_reference="A17", cash_cents=10_00)
    assert [receipt[f"{n}_cents"] for n in ("cash", "rounding", "change")] == [5_55, 2, 4_45]
    assert books() == {"card": 5_00, "drawer": 5_55, "cash_rounding": 2, f"sales:{BOOK}": 10_53}
    hall.cashier.post("receipts/1/void/", reason="Wrong book")
    assert books() == {}
    with refused("cannot_void"):
        hall.cashier.post("receipts/1/void/", reason="Again")
    assert hall.sell()["number"] == 2


def test_a_refused_sale_writes_nothing_and_leaves_no_gap(hall):
    hall.open()
    book = {"items": {BOOK: 1}, "total_cents": 8_00}
    for code, body in [
        ("empty_basket", {"total_cents": 0}),
        ("not_sold", book | {"packages": {"nothing": 1}}),
        ("total_changed", book | {"total_cents": 7_00}),
        ("cash_short", book | {"cash_cents": 7_95}),
        ("bad_input", book | {"card_cents": 8_01, "card_reference": "A"}),
        ("bad_input", book | {"card_cents": 8_00}),
        ("bad_input", book | {"card_cents": 8_00, "card_reference": "4111111111111111"}),
        ("bad_input", {"items": {BOOK: 2001}, "total_cents": 2001 * 8_00}),
        ("not_a_receipt", book | {"book_receipt": "hello"}),
        ("no_such_receipt", book | {"book_receipt": 7}),
        ("book_needed", {"items": {"bonanza": 1}, "total_cents": 50}),
    ]:
        with refused(code):
            hall.cashier.post(hall.at("sales/"), **body)
    assert books() == {}
    assert hall.sell()["number"] == 1


def test_a_retry_sells_once_and_its_fate_can_be_asked(hall):
    hall.open()
    assert hall.cashier.get("sale-attempts/k/") == {"receipt": None}
    body = {"items": {BOOK: 1}, "total_cents": 8_00}
    first = hall.cashier.send("post", hall.at("sales/"), body, "k")
    assert hall.cashier.send("post", hall.at("sales/"), body, "k") == first
    assert hall.cashier.get("sale-attempts/k/") == {"receipt": first}
    assert hall.manager.get("receipts/") == [first]


def test_a_book_is_proved_by_any_receipt_that_leads_to_it(hall):
    session = hall.open()["id"]
    hall.sell(quantity=2)
    hall.sell("Bonanza", 2, book_receipt="R000001")
    hall.sell("9 ON Regular Book", book_receipt=2)
    hall.sell("Lightning", book_seen=True)
    hall.sell("Mini Book")
    assert [holdings(session, [n]).has_regular_book for n in (2, 4, 5)] == [True, True, False]
    assert holdings(session, [2, 5]).products == {"bonanza": 2, "mini-book": 1}
    assert head_count(get_session(session)).players == 1
    hall.cashier.post("receipts/1/void/", reason="Player did not pay")
    assert head_count(get_session(session)).players == 0
    with refused("book_needed"):
        hall.sell("Bonanza", book_receipt=2)
    with refused("receipt_void"):
        hall.sell("Bonanza", book_receipt=1)
    hall.open("Late Night")
    with refused("other_session"):
        hall.sell("Bonanza", book_receipt=3)


def test_queries_do_not_grow_with_the_basket(hall):
    session = hall.open()["id"]
    hall.sell()
    everything = dict.fromkeys(Offer.objects.values_list("code", flat=True), 2000)
    counts = []
    for basket in ({"items": {BOOK: 1}}, {"items": everything, "packages": {"night-out": 3}}):
        with CaptureQueriesContext(connection) as queries:
            sell(actor=hall.cashier.staff, session_id=session, total_cents=None, **basket)
        counts.append(len(queries))
    # On PostgreSQL one more statement sets how long the write may stall.
    assert counts[0] == counts[1] <= 14 + (connection.vendor == "postgresql")


def test_a_balance_pays_and_is_never_overdrawn(hall):
    order = {"session_id": hall.open()["id"], "items": {BOOK: 1}, "total_cents": 8_00}
    deposit(actor=None, cents=10_00)
    sell(actor=None, balance_account=accounts.player(1), electronic=True, **order)
    with pytest.raises(Refusal, match=r"the balance is \$2\.00"):
        sell(actor=None, balance_account=accounts.player(1), electronic=True, **order)
    assert books() == {"safe": 10_00, "player:1": 2_00, f"sales:{BOOK}": 8_00}


def test_a_minimum_binds_only_a_first_purchase(hall):
    hall.set_rules(minimum_purchase_cents=10_00)
    hall.open()
    with refused("below_minimum"):
        hall.sell()
    hall.sell("9 ON Regular Book")
    assert hall.sell("Bonanza", book_receipt=1)["total_cents"] == 50


def test_voids_stop_once_play_has_revealed_something(hall):
    hall.open()
    for product in ("Bonanza", "Lightning", "Jackpot"):
        hall.sell(product, book_seen=True)
    hall.precall("1")
    hall.sell("Bonanza", book_seen=True)
    for number in (1, 4):
        with refused("cannot_void") as refusal:
            hall.cashier.post(f"receipts/{number}/void/", reason="A poor card")
        assert "Play has begun on Bonanza" in refusal.message
    other = hall.hire("other", "cashier")
    with refused("approval_needed"):
        other.post("receipts/2/void/", reason="Mistake")
    other.post("receipts/2/void/", reason="Mistake", approval=hall.manager.approval)
    assert net_sales(hall.session["id"])["lightning"] == 0
    hall.manager.post("receipts/3/void/", reason="Mistake")
    hall.cashier.post(f"receipts/{hall.sell()['number']}/void/", reason="My own")
    voids = AuditEntry.objects.filter(action="sale.voided").order_by("number")
    assert ["override" in entry.facts for entry in voids] == [True, True, False]


def test_the_till_and_the_price_board_follow_play(hall, client):
    hall.set_clock(MONDAY, time(18))
    [coming] = client.get("/api/v1/prices/").json()["sessions"]
    assert (coming["id"], coming["name"], len(coming["packages"])) == (None, "Evening", 1)
    hall.open()
    with CaptureQueriesContext(connection) as queries:
        [till] = hall.cashier.get("till/")["sessions"]
    assert sum('FROM "games_game"' in each["sql"] for each in queries) == 1
    assert till["going_off_sale"] == {"game": "Mini 3", "products": ["Mini Book"]}
    hall.start("Page 1")
    [board] = client.get("/api/v1/prices/").json()["sessions"]
    assert [p["name"] for p in board["products"] if not p["on_sale"]] == ["Loonie Pot Ticket"]
    assert board["packages"] == []
    assert hall.sell()["lines"][0]["missed"] == ["Page 1"]


def test_a_reprint_shows_what_was_stored_and_says_copy(hall):
    hall.open()
    hall.cashier.post(hall.at("sales/"), packages={"night-out": 1}, total_cents=12_00)
    Offer.objects.update(name="Renamed", price_cents=1)

    def slip(person, query=""):
        return person.client.get(f"/receipts/1/print/{query}").content.decode()

    original = slip(hall.cashier, "?original")
    assert "COPY" not in original
    for text in ("Monday, March 1, 2027", "6:00 PM", "Barcode R000001", "Sign here", "$7.00"):
        assert text in original
    assert "COPY" in slip(hall.cashier)
    assert "COPY" in slip(hall.manager, "?original")
    hall.wait(180)
    assert "COPY" in slip(hall.cashier, "?original")


def test_the_back_office_finds_receipts(hall):
    hall.open()
    hall.sell()
    hall.sell("Mini Book")
    hall.cashier.post("receipts/2/void/", reason="<b>Wrong</b>")
    pages = hall.auditor.client
    assert [sale.number for sale in pages.get("/receipts/?void=true").context["page"]] == [2]
    assert [s.number for s in pages.get(f"/receipts/?product={BOOK}").context["page"]] == [1]
    assert "1 sale for $8.00" in pages.get("/receipts/").text
    assert "&lt;b&gt;Wrong" in pages.get("/receipts/?receipt=R000002", follow=True).text
    assert "There is no receipt 9" in pages.get("/receipts/?receipt=9").text
    assert pages.get("/receipts/9/").status_code == 404
