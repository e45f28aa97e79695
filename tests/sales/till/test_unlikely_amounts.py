from contextlib import contextmanager

from core.audit.models import AuditEntry
from ledger.selectors import balance
from tests.support.cash import count, deliver, hand, move_cash, own_drawer, pieces
from tests.support.hall import refused
from tests.support.players import PLAYER_PIN, new_player
from tests.support.prizes import FRO_CLEAR, set_prize, win_a_line
from verification.claims.models import Closing


@contextmanager
def questioned(person, *words):
    """The person is asked a question with these words, says no, and nothing is written."""
    entries, person.agrees = AuditEntry.objects.count(), False
    with refused("confirmation_needed"):
        yield
    person.agrees = True
    assert [each for each in words if each not in person.questions[-1]] == []
    assert AuditEntry.objects.count() == entries


def test_an_ordinary_night_asks_nothing(hall):
    hall.manager.patch("house-rules/", us_rate_cents=135_00)
    hall.manager.post("safe/counts/", pieces=pieces(5_000_00))
    hall.open()
    for person, cents in ((hall.cashier, 200), (hall.runner, 50), (hall.paymaster, 3_000)):
        move_cash(hall, "float", cents * 100, person)
    lot = deliver(hall, numbers=(1, 9_000))
    hand(hall, "issue", lot, hall.runner, 1, 500)
    hall.sell(cash_cents=100_00)
    hall.sell(us_cents=100_00)
    hall.sell(quantity=4, card_cents=20_00, card_reference="A1", cash_cents=20_00)
    hall.sell("Bonanza", 30, book_seen=True)
    new_player(hall, 100_00)
    hall.runner.post(hall.at("floor-sales/"), items={"share-the-wealth": 420})
    hall.caller.post(hall.at("door-prizes/"), name="Draw", amount_cents=100_00)
    move_cash(hall, "drop", 400_00, hall.runner)
    count(hall.runner, 10_00)
    drawer = own_drawer(hall.paymaster)["id"]
    hall.manager.post(f"drawers/{drawer}/counts/", pieces=pieces(2_980_00))
    hall.manager.post(f"lots/{lot['id']}/counts/", counted=8_495)
    hall.manager.post("safe/counts/", pieces=pieces(balance("safe") - 5_00))
    hall.manager.post("safe/deposits/", pieces=pieces(2_000_00))
    staff = (hall.manager, hall.cashier, hall.runner, hall.paymaster, hall.caller)
    assert [question for person in staff for question in person.questions] == []


def test_tenders_and_quantities_at_the_till(hall):
    hall.open()
    card = {"card_reference": "A1"}
    with questioned(hall.cashier, "$2,000.00", "$3.00 is due"):
        hall.sell(card_cents=5_00, cash_cents=2_000_00, **card)
    with questioned(hall.cashier, "$20.00", "$0.00 is due"):
        hall.sell(card_cents=8_00, cash_cents=20_00, **card)
    with questioned(hall.cashier, "$0.80 go on the card"):
        hall.sell(card_cents=80, **card)
    with questioned(hall.cashier, "$200.00"):
        hall.sell(cash_cents=200_00)
    with refused("bad_input"):
        hall.sell(cash_cents=123_456_00)
    with questioned(hall.cashier, "11 × 6 ON Regular Book"):
        hall.sell(quantity=11)
    with questioned(hall.manager, "200 × Lightning"):
        hall.manager.post(hall.at("free-cards/"), items={"lightning": 200}, reason="A birthday.")
    with questioned(hall.manager, "120 × Lightning"):
        hall.manager.post(hall.at("sheet-sales/"), items={"lightning": 120})
    assert hall.sell(quantity=2_000)["total_cents"] == 16_000_00


def test_floats_drops_and_the_safe(hall):
    hall.open()
    with questioned(hall.manager, "$200,000.00"):
        hall.manager.post("safe/counts/", pieces={"10000": 2_000})
    hall.manager.post("safe/counts/", pieces=pieces(2_000_00))
    with questioned(hall.manager, "$20,000.00 is more than the safe holds", "$2,000.00"):
        move_cash(hall, "float", 20_000_00, hall.paymaster)
    with questioned(hall.manager, "$2,000.00 is much more"):
        move_cash(hall, "float", 2_000_00, hall.cashier)
    with questioned(hall.manager, "$2.00 is much less"):
        move_cash(hall, "float", 2_00, hall.cashier)
    move_cash(hall, "float", 200_00, hall.cashier)
    with questioned(hall.manager, "the $200.00 that Cashier should hold"):
        move_cash(hall, "transfer", 500_00, hall.cashier, to_staff_id=hall.runner.staff.id)
    with questioned(hall.manager, "$2,000.00", "the books have $200.00"):
        drawer = own_drawer(hall.cashier)["id"]
        hall.manager.post(f"drawers/{drawer}/counts/", pieces={"2000": 100})
    with questioned(hall.manager, "$180.00", "$1,800.00"):
        hall.manager.post("safe/counts/", pieces=pieces(180_00))
    with questioned(hall.manager, "$50,000.00"):
        hall.manager.post("safe/withdrawals/", amount_cents=50_000_00)


def test_no_question_tells_a_blind_counter_what_they_should_hold(hall):
    hall.open()
    asked = []
    for name, role, float_cents in (
        ("little", "cashier", 20_00),
        ("much", "cashier", 900_00),
        ("boss", "manager", 900_00),
    ):
        person = hall.hire(name, role)
        move_cash(hall, "float", float_cents, person)
        signed = {"approval": hall.chairperson.approval}
        person.post(hall.at("cash-moves/"), kind="drop", amount_cents=500_00, **signed)
        with questioned(person, "300 × $100"):
            count(person, 30_000_00, **signed)
        count(person, 400_00, **signed)
        asked.append(person.questions)
    assert len(asked[0]) == 1
    assert asked[0] == asked[1] == asked[2]


def test_us_notes_and_their_rate(hall):
    with questioned(hall.manager, "$1.35 for US$100"):
        hall.manager.patch("house-rules/", us_rate_cents=1_35)
    hall.set_rules(us_rate_cents=135_00)
    with questioned(hall.manager, "$153.00", "It was $135.00"):
        hall.manager.patch("house-rules/", us_rate_cents=153_00)
    hall.open()
    hall.sell(us_cents=20_00)
    with questioned(hall.cashier, "US$2,000.00"):
        count(hall.cashier, 0, us_cents=2_000_00)
    count(hall.cashier, 0, us_cents=20_00)
    with questioned(hall.manager, "US$200.00", "US$20.00"):
        hall.manager.post("safe/us-cash/counts/", us_cents=200_00)
    with questioned(hall.manager, "$20.00", "$27.00"):
        hall.manager.post("safe/us-cash/deposits/", us_cents=20_00, banked_cents=20_00)


def test_money_on_an_account(hall):
    hall.open()
    with questioned(hall.cashier, "A deposit of $2,000.00"):
        new_player(hall, 2_000_00)
    player = new_player(hall, 3_000_00)
    with questioned(hall.cashier, "A deposit of $500.00"):
        hall.cashier.post(player.at("deposits/"), card_cents=500_00, card_reference="A1")
    with questioned(hall.cashier, "A cash-out of $2,000.00"):
        hall.cashier.post(player.at("cash-out/"), amount_cents=2_000_00, pin=PLAYER_PIN)
    with questioned(hall.cashier, "An instant game of $500.00"):
        play = {"amount_cents": 500_00, "game": "TapTix", "pin": PLAYER_PIN}
        hall.cashier.post(player.at("instant-games/"), **play)
    with questioned(player, "22 × 6 ON Regular Book"):
        player.buy(quantity=22)


def test_a_player_confirms_a_limit_wherever_it_is_set(hall):
    hall.open()
    with questioned(hall.cashier, "$4.00 a day"):
        new_player(hall, limit_cents=4_00)
    player = new_player(hall)
    with questioned(player, "$4.00 a day", "It starts now"):
        player.put("play/limit/", limit_cents=4_00)
    with questioned(hall.cashier, "$4.00 a day"):
        hall.cashier.put(player.at("limit/"), limit_cents=4_00, pin=PLAYER_PIN)
    assert player.put("play/limit/", limit_cents=40_00)["limit_cents"] == 40_00
    with questioned(player, "$600.00 a day", "It starts after"):
        player.put("play/limit/", limit_cents=600_00)


def test_a_report_of_paper_that_was_never_issued(hall):
    hall.open()
    address, other = hall.at("floor-sales/"), hall.hire("other", "runner")
    with questioned(hall.runner, "2,000 × Player's Progressive: $4,000.00"):
        hall.runner.post(address, items={"players-progressive": 2_000})
    hand(hall, "issue", deliver(hall), hall.runner, 1, 50)
    with questioned(hall.runner, "5 × Lightning"):
        hall.runner.post(address, items={"lightning": 5, "share-the-wealth": 5})
    with questioned(other, "5 × Share The Wealth"):
        other.post(address, items={"share-the-wealth": 5})


def test_paper_stock(hall):
    hall.open()
    with questioned(hall.manager, "90,000 of Share The Wealth"):
        deliver(hall, numbers=(1, 90_000))
    lot = deliver(hall, numbers=(1, 9_000))
    with questioned(hall.manager, "5,000 of Share The Wealth for Runner"):
        hand(hall, "issue", lot, hall.runner, 1, 5_000)
    with questioned(hall.manager, "900 of Share The Wealth spoiled"):
        run = {"first_number": 101, "last_number": 1_000}
        hall.manager.post(f"lots/{lot['id']}/spoil/", **run, reason="Wet.")
    with questioned(hall.manager, "900", "9,000"):
        hall.manager.post(f"lots/{lot['id']}/counts/", counted=900)


def test_a_pots_figures(hall):
    with questioned(hall.manager, "to $18,460.00"):
        hall.manager.post("pots/bonanza/opening/", balance_cents=18_460_00)
    hall.manager.post("pots/bonanza/opening/", balance_cents=1_846_00)
    assert len(hall.manager.questions) == 1
    signed = {"reason": "A slip.", "approval": hall.chairperson.approval}
    with questioned(hall.manager, "from $1,846.00 to $186.40"):
        hall.manager.post("pots/bonanza/adjustments/", balance_cents=186_40, **signed)


def test_awards_withholdings_and_door_prizes(hall):
    set_prize("mini-1", amount_cents=1_200_00)
    hall.open()
    win_a_line(hall, receipts=[hall.sell()])
    with questioned(hall.paymaster, "$12.00 of this $1,200.00"):
        check = FRO_CLEAR | {"result": "withhold", "withheld_cents": 12_00}
        hall.paymaster.post("prizes/1/holds/fro/", **check)
    with questioned(hall.caller, "A door prize of $500.00"):
        hall.caller.post(hall.at("door-prizes/"), name="Draw", amount_cents=500_00)
    closing = Closing.objects.get()
    dispute = hall.manager.post(f"closings/{closing.id}/disputes/", account="Not heard.")
    ruling = f"disputes/{dispute['id']}/rule/"
    for cents in (60_00, 1_200_00):
        with questioned(hall.manager, "would have had $600.00"):
            hall.manager.post(ruling, award_cents=cents, ruling="Heard by three.")
    hall.manager.agrees = False
    assert hall.manager.post(ruling, award_cents=600_00, ruling="Heard by three.")["slips"] == [2]
