from hall.details.selectors.hall import the_hall
from ledger.selectors import balance, balances, of_kind
from reports.pack import pack_of
from sessions.models import BingoSession
from tests.accounting.books import approved, owed, settle, spend
from tests.support.cash import count, own_drawer, pieces
from tests.support.hall import refused
from tests.support.players import PLAYER_PIN, new_player


def short():
    return of_kind(balances(), "over_short").total()


def test_an_expense_from_a_drawer_is_no_shortage_and_is_shown_with_its_session(hall):
    hall.open()
    hall.sell(quantity=10)
    drawer = {"source": "drawer", "drawer_id": own_drawer(hall.cashier)["id"]}
    spend(hall, 60_00, payee="<b>Ann</b>", **drawer)
    income = {"category": "rentals", "payee": "Scouts", "reference": "7", "amount_cents": 5_00}
    approved(hall, "other-income/", **income, **drawer)
    assert count(hall.cashier, 25_00)["over_cents"] == 0
    approved(hall, "other-income/", **income, source="bank", session_id=hall.session["id"])
    summary = hall.manager.get(hall.at("summary/"))
    assert (summary["net_cents"], summary["not_cash"]) == (30_00, [])
    for page in ("/tonight/", f"/tonight/{hall.session['id']}/summary/print/", "/expenses/"):
        assert "&lt;b&gt;Ann" in hall.manager.client.get(page).text
    hall.close()
    spend(hall, 1_00, session_id=hall.session["id"])
    pack = pack_of(BingoSession.objects.get(), the_hall()).table("vouchers")
    assert (pack.total("out_cents"), pack.total("in_cents")) == (60_00, 10_00)


def test_a_receipt_handed_in_after_the_count_takes_back_the_shortage(hall):
    hall.open()
    hall.sell(quantity=10)
    drawer = {"source": "drawer", "drawer_id": own_drawer(hall.cashier)["id"]}
    count(hall.cashier, 20_00)
    with refused("drawer_counted"):
        spend(hall, 60_00, **drawer)
    voucher = spend(hall, 60_00, before_count=True, **drawer)
    assert short() == 0
    undo = f"vouchers/{voucher['id']}/reverse/"
    reversal = approved(hall, undo, reason="Wrong night.")
    assert (short(), balance("expenses:out_of_pocket")) == (60_00, 0)
    with refused("already_reversed"):
        approved(hall, undo, reason="Again.")
    with refused("is_a_reversal"):
        approved(hall, f"vouchers/{reversal['id']}/reverse/", reason="Again.")


def test_the_same_goes_for_the_safe(hall):
    hall.manager.post("safe/counts/", pieces=pieces(100_00))
    opening = balance("opening")
    spend(hall, 10_00, before_count=True)
    assert (balance("safe"), balance("opening") - opening, short()) == (100_00, 10_00, 0)
    hall.manager.post("safe/counts/", pieces=pieces(40_00))
    spend(hall, 60_00, before_count=True)
    assert (balance("safe"), short()) == (40_00, 0)


def test_reversing_a_voucher_takes_back_the_overage_that_it_caused_in_the_safe(hall):
    hall.manager.post("safe/counts/", pieces=pieces(100_00))
    before = spend(hall, 60_00)
    for _ in range(2):
        hall.manager.post("safe/counts/", pieces=pieces(100_00))
    assert short() == -60_00
    since = spend(hall, 5_00)
    for voucher in (before, since):
        approved(hall, f"vouchers/{voucher['id']}/reverse/", reason="Never paid.")
    assert (balance("safe"), short(), balance("expenses:out_of_pocket")) == (100_00, 0, 0)


def test_bad_vouchers_are_refused_and_unlikely_ones_questioned(hall):
    usual = {"category": "rent", "payee": "A", "reference": "1", "source": "bank"}
    with refused("approval_needed"):
        hall.manager.post("expenses/", amount_cents=1, **usual)
    with refused("approval_refused"):
        hall.manager.post("expenses/", amount_cents=1, approval=hall.manager.approval, **usual)
    for wrong in (
        {"category": "interest"},
        {"source": "drawer"},
        {"before_count": True},
        {"payee": ""},
    ):
        with refused("bad_input"):
            spend(hall, 1_00, **wrong)
    assert hall.auditor.get("vouchers/") == []
    hall.manager.post("safe/counts/", pieces=pieces(100_00))
    spend(hall, 60_00)
    assert "No session is chosen" in hall.manager.questions.pop()
    assert hall.manager.questions == []
    spend(hall, 60_00)
    _, repeated, too_much = hall.manager.questions
    assert "already voucher" in repeated and "more than the $40.00" in too_much


def test_the_instant_game_supplier_is_paid_no_more_than_it_is_owed(hall):
    hall.open()
    player = new_player(hall)
    hall.cashier.post(player.at("instant-games/"), pin=PLAYER_PIN, amount_cents=5_00, game="Tap")
    payment = settle(hall, "instant_games", 3_00)
    assert owed(hall) == {"instant_games": 2_00}
    with refused("more_than_owed"):
        settle(hall, "instant_games", 2_01)
    with refused("more_than_owed"):
        settle(hall, "instant_games", 1, "collections")
    with refused("nothing_owed"):
        settle(hall, "prizes_owed", 1, month="2027-02-01")
    approved(hall, f"vouchers/{payment['id']}/reverse/", reason="Not sent.")
    assert (owed(hall), balance("bank")) == ({"instant_games": 5_00}, 0)
