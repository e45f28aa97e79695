from datetime import date, time

from core.audit.models import AuditEntry
from ledger import accounts
from ledger.models import Transfer
from ledger.selectors import balance, net_sales
from refunds.selectors.paper import returned_paper
from sales.cash.models.drawers import Drawer
from sales.till.selectors.attendance import head_count
from sales.till.services.sell import sell
from sessions.models import Offer
from sessions.selectors.sessions import get_session
from tests.sales.books import books, deposit
from tests.support.hall import refused
from tests.support.players import new_player

BOOK = "6-on-regular-book"


def refund(hall, receipts=(1,), by=None, **more):
    body = {"reason": "Emergency", "approval": hall.manager.approval, "items": {BOOK: 1}} | more
    return (by or hall.cashier).post("refunds/", receipts=list(receipts), **body)


def quote(hall, receipts=(1,), **more):
    return hall.cashier.post("refund-quotes/", receipts=list(receipts), **more)


def test_a_second_person_approves_and_a_retry_pays_once(hall):
    hall.open()
    hall.sell(quantity=2)
    with refused("approval_needed"):
        refund(hall, approval=None)
    with refused("approval_refused"):
        refund(hall, approval=hall.paymaster.approval)
    for manager in (hall.manager, hall.hire("deputy", "manager")):
        with refused("approval_refused"):
            refund(hall, by=hall.manager, approval=manager.approval)
    by_manager = refund(hall, by=hall.manager, approval=hall.chairperson.approval)
    assert (by_manager["drawer_id"], balance(accounts.SAFE)) == (None, -8_00)
    body = {"receipts": ["1"], "items": {BOOK: 1}, "reason": "Emergency"}
    made = hall.cashier.send("post", "refunds/", body | {"approval": hall.manager.approval}, "k")
    assert hall.cashier.send("post", "refunds/", body, "k") == made
    assert [each["number"] for each in hall.auditor.get("refunds/")] == [2, 1]
    assert balance(Drawer.objects.get().account) == 8_00


def test_each_receipt_goes_back_by_its_own_tenders(hall):
    session = hall.open()["id"]
    Offer.objects.filter(code="lightning").update(price_cents=1_03)
    deposit(actor=None, cents=8_00)
    hall.sell(card_cents=5_00, card_reference="A17")
    hall.sell("Lightning", 2, book_receipt=1)
    device = {"balance_account": accounts.player(1), "electronic": True}
    sell(actor=None, session_id=session, items={BOOK: 1}, total_cents=None, **device)
    first = refund(hall, [1, 2, 3], items={BOOK: 2, "lightning": 1})
    paid = [first[f"{name}_cents"] for name in ("total", "card", "balance", "cash", "rounding")]
    assert paid == [17_03, 5_00, 8_00, 4_05, 2]
    assert refund(hall, [2], items={"lightning": 1})["cash_cents"] == 1_00
    assert books() == {"safe": 8_00, "player:1": 8_00}
    assert returned_paper(session) == {BOOK: 1, "lightning": 2}


def test_the_price_paid_is_the_ceiling_and_a_refunded_book_proves_nothing(hall):
    session = hall.open()["id"]
    hall.cashier.post(
        hall.at("sales/"), packages={"night-out": 1}, items={BOOK: 1}, total_cents=2000
    )
    with refused("total_changed"):
        refund(hall, total_cents=7_00)
    with refused("worth_nothing"):
        refund(hall, items={})
    assert [refund(hall)["total_cents"] for _ in range(2)] == [8_00, 7_00]
    assert (net_sales(session)[BOOK], head_count(get_session(session)).players) == (0, 0)
    with refused("not_held"):
        refund(hall)
    with refused("book_needed"):
        hall.sell("Bonanza", book_receipt=1)
    with refused("cannot_void"):
        hall.cashier.post("receipts/1/void/", reason="Twice")


def test_paper_from_a_runner_is_refunded_against_the_books_receipt(hall):
    session = hall.open()["id"]
    hall.sell(card_cents=8_00, card_reference="A17")
    hall.sell("Mini Book")
    floor = {"items": {}, "floor_items": {"bonanza": 2}}
    with refused("not_held"):
        refund(hall, **floor)
    hall.runner.post(hall.at("floor-sales/"), items={"bonanza": 3})
    with refused("not_held"):
        refund(hall, [2], **floor)
    assert refund(hall, **floor)["cash_cents"] == 1_00
    with refused("not_held"):
        refund(hall, **floor)
    assert (net_sales(session)["bonanza"], returned_paper(session)) == (50, {"bonanza": 2})


def test_a_face_keyed_at_a_refund_cannot_win(hall):
    hall.open()
    hall.sell("Lightning", 2, book_seen=True)
    for faces in ({"lightning": [999]}, {"page-1": [1]}, {"lightning": [1, 2, 3, 4]}):
        with refused("bad_input"):
            refund(hall, items={"lightning": 1}, faces=faces)
    refund(hall, items={"lightning": 1}, faces={"lightning": [1]})
    hall.start("Lightning")
    hall.complete(1, 24)
    claim = hall.claim(1)
    assert (claim["status"], claim["reason"]) == (
        "invalid",
        "This face was handed back for a refund.",
    )
    assert hall.claim(4)["status"] == "valid"


def test_the_moment_of_leaving(hall):
    def book(**more):
        return quote(hall, items={BOOK: 1}, **more)["total_cents"]

    hall.open()
    hall.sell()
    hall.sell("Bonanza", book_receipt=1)
    hall.cashier.post("departures/", receipts=[2])
    hall.wait(60)
    hall.play("Page 6")
    hall.wait(60)
    assert (book(), quote(hall)["valued_as"]) == (8_00, "left")
    during, still_here = quote(hall)["moments"]
    assert during["label"] == "During Page 6, Full Card"
    assert (book(stopped_at=during["at"]), book(stopped_at=still_here["at"])) == (8_00, 6_65)
    for moment in ("2027-03-01T10:00Z", "2027-03-09T10:00Z"):
        with refused("bad_input"):
            book(stopped_at=moment)
    hall.sell("Bonanza", book_receipt=2)
    assert (book(), quote(hall)["valued_as"]) == (6_65, "now")


def test_daubing_a_later_game_shows_that_a_player_came_back(hall):
    hall.open()
    player = new_player(hall)
    player.buy()
    hall.start("Page 3")
    hall.wait(60)
    hall.cashier.post("departures/", receipts=[1])
    hall.wait(60)
    player.daub()
    hall.play("Page 3")
    assert quote(hall, items={BOOK: 1})["total_cents"] == 8_00
    hall.start("Page 2")
    player.daub()
    valued = quote(hall, items={BOOK: 1})
    assert (valued["total_cents"], valued["valued_as"]) == (6_65, "now")


def test_a_player_who_left_at_an_alarm_is_valued_at_that_pause(hall):
    hall.open()
    hall.sell()
    hall.play("Page 2")
    hall.wait(60)
    hall.manager.post("pause/", reason="Fire alarm")
    hall.wait(600)
    hall.manager.delete("pause/")
    hall.play("Page 4")
    pause, *others = quote(hall)["moments"]
    assert pause["label"] == "When the hall was paused"
    assert all(each["label"].startswith("During") for each in others)
    assert refund(hall, stopped_at=pause["at"])["total_cents"] == 6_65


def test_after_the_close_it_is_a_new_entry_and_after_the_deadline_an_exception(hall):
    closed = hall.open()["id"]
    hall.sell(quantity=3)
    hall.close()
    hall.set_clock(date(2027, 3, 2), time(9))
    assert refund(hall)["drawer_id"] is None
    hall.open(day=date(2027, 3, 4))
    hall.sell()
    assert (quote(hall)["last_day"], quote(hall)["overdue"]) == ("2027-03-03", True)
    with refused("too_late"):
        refund(hall)
    with refused("other_session"):
        refund(hall, [1, 2], exception="In hospital")
    late = refund(hall, exception="In hospital")
    assert late["drawer_id"] == Drawer.objects.get(session=hall.session["id"]).id
    assert AuditEntry.objects.filter(action="refund.made").latest("number").facts["exception"]
    entries = Transfer.objects.filter(kind="refund").order_by("id")
    assert [(t.session_id, t.business_date.day) for t in entries] == [(closed, 2), (closed, 4)]
    page = hall.auditor.client.get(f"/refunds/?session_id={closed}").text
    assert "In hospital" in page and "2 × 6 ON Regular Book" in page
