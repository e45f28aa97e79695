from hypothesis import given
from hypothesis import strategies as st

from demo.samples.programs import DUAL_PERM, SINGLE_PERM
from games.models import Game
from games.selectors.paper import perm_named
from sales.stock import rules as runs
from sales.stock.selectors.stock import serials_for
from tests.support.cash import count, deliver, hand
from tests.support.hall import refused

RUNS = st.lists(st.lists(st.integers(0, 30), min_size=2, max_size=2).map(sorted), max_size=5)


def numbers(these):
    return [number for first, last in these for number in range(first, last + 1)]


@given(RUNS, RUNS)
def test_runs_behave_as_sets_of_numbers(ours, theirs):
    a, b = set(numbers(ours)), set(numbers(theirs))
    assert numbers(runs.without(ours, theirs)) == sorted(a - b)
    assert numbers(runs.shared(ours, theirs)) == sorted(a & b)
    assert runs.size(runs.merged(ours)) == len(a)


def flags(hall):
    return {flag["kind"]: flag["text"] for flag in hall.auditor.get(hall.at("paper/"))["flags"]}


def spoil(hall, lot, first, last, **more):
    run = {"first_number": first, "last_number": last}
    return hall.manager.post(f"lots/{lot['id']}/spoil/", reason="Torn.", **run, **more)


def test_paper_issued_less_returned_stands_beside_the_sales(hall):
    session = hall.open()
    lot = deliver(hall, "6-on-regular-book", "K7", (1, 100))
    hand(hall, "issue", lot, hall.cashier, 1, 40)
    hall.sell(quantity=10)
    wrong = hall.sell(quantity=3)
    hall.manager.post(f"receipts/{wrong['number']}/void/", reason="Wrong key.")
    spoil(hall, lot, 11, 12, session_id=session["id"], staff_id=hall.cashier.staff.id)
    lot = hand(hall, "return", lot, hall.cashier, 14, 40)
    assert (lot["in_store"], lot["on_hand"]) == ([[14, 100]], 87)

    [tally] = hall.manager.get(hall.at("paper/"))["tallies"]
    wanted = {"issued": 40, "returned": 27, "spoiled": 2, "gone": 11, "sold": 10, "voided": 3}
    assert tally.items() >= (wanted | {"missing": 1, "missing_cents": 8_00}).items()
    assert serials_for(session["id"], ["6-on-regular-book"]) == ["K7"]
    assert serials_for(session["id"], ["lightning"]) == []
    assert hall.manager.post(f"lots/{lot['id']}/counts/", counted=85)["difference"] == -2


def test_gaps_and_overlaps_are_flagged_until_they_are_put_right(hall):
    hall.open()
    lot = deliver(hall)
    hand(hall, "issue", lot, hall.cashier, 1, 100)
    assert flags(hall) == {}
    hand(hall, "issue", lot, hall.runner, 91, 150)
    hand(hall, "issue", lot, hall.runner, 161, 200)
    assert "numbers 91–100 were issued" in flags(hall)["overlap"]
    assert "numbers 151–160 were passed over" in flags(hall)["gap"]
    assert "numbers 151–160 were passed over" in hall.chairperson.client.get("/tonight/").text

    assert hand(hall, "return", lot, hall.runner, 91, 100)["on_hand"] == 310
    spoil(hall, lot, 151, 160)
    hand(hall, "return", lot, hall.cashier, 61, 100)
    assert flags(hall) == {}

    hall.open("Late Night")
    hand(hall, "issue", lot, hall.cashier, 55, 70)
    assert "numbers 55–60 were issued" in flags(hall)["overlap"]


def test_faces_already_in_the_game_and_the_wrong_perm_are_flagged(hall):
    hall.open()
    faces = {"perm_id": perm_named(SINGLE_PERM).id, "first_face": 1, "last_face": 6}
    six = deliver(hall, "6-on-regular-book", "S6", (1, 3), **faces)
    nine = deliver(hall, "9-on-regular-book", "S9", (11, 12), **faces)
    hand(hall, "issue", deliver(hall, "lightning", "L1", (1, 2), **faces), hall.cashier, 1, 2)
    hand(hall, "issue", six, hall.cashier, 1, 1)
    assert flags(hall) == {}
    hand(hall, "issue", nine, hall.cashier, 11, 11)
    assert flags(hall)["duplicate_faces"].startswith("Faces 1–2 are in Page 1 and 5 more twice")

    hand(hall, "return", nine, hall.cashier, 11, 11)
    wrong = deliver(hall, perm_id=perm_named(DUAL_PERM).id)
    hand(hall, "issue", wrong, hall.runner, 1, 10)
    assert list(flags(hall)) == ["wrong_perm"]


def test_paper_of_a_colour_that_none_of_its_games_has_is_flagged(hall):
    hall.open()
    colours = dict(Game.objects.values_list("name", "colour"))
    book = deliver(hall, "6-on-regular-book", "S6", colour=colours["Page 2"])
    hand(hall, "issue", book, hall.cashier, 1, 10)
    hall.play("Page 2")
    assert flags(hall) == {}
    hand(hall, "issue", deliver(hall, "lightning", colour=colours["Page 2"]), hall.runner, 1, 10)
    assert f"Lightning will be announced on {colours['Lightning']}." in flags(hall)["wrong_colour"]


def test_impossible_moves_are_refused(hall):
    hall.open()
    lot = deliver(hall)
    hand(hall, "issue", lot, hall.runner, 1, 10)
    for way, first, last in [
        ("issue", 5, 20),
        ("issue", 490, 501),
        ("issue", 9, 2),
        ("return", 5, 11),
    ]:
        with refused("bad_input"):
            hand(hall, way, lot, hall.runner, first, last)
    with refused("bad_input"):
        spoil(hall, lot, 10, 12)
    with refused("bad_input"):
        deliver(hall, serial="a100", numbers=(500, 600))
    with refused("not_sold"):
        hand(hall, "issue", deliver(hall, "warm-ups"), hall.runner, 1, 10)


def test_a_wrong_delivery_is_cancelled_and_entered_again(hall):
    hall.open()
    lot = deliver(hall)
    hand(hall, "issue", lot, hall.runner, 1, 10)
    with refused("paper_out"):
        hall.manager.post(f"lots/{lot['id']}/cancel/", reason="Mistyped.")
    hand(hall, "return", lot, hall.runner, 1, 10)
    hall.manager.post(f"lots/{lot['id']}/cancel/", reason="Mistyped.")
    deliver(hall, numbers=(1, 50))
    assert [each["on_hand"] for each in hall.auditor.get("lots/")] == [50]


def test_piles_are_handed_over_together_or_not_at_all(hall):
    hall.open()
    lots = [deliver(hall)["id"], deliver(hall, "lightning")["id"]]

    def issue(*lasts):
        piles = [
            {"lot_id": lot, "first_number": 1, "last_number": last}
            for lot, last in zip(lots, lasts, strict=True)
        ]
        return hall.manager.post(
            hall.at("paper/issue/"), staff_id=hall.runner.staff.id, piles=piles
        )

    with refused("bad_input") as refusal:
        issue(50, 501)
    assert list(refusal.fields) == ["piles.1.last_number"]
    assert [lot["on_hand"] for lot in issue(50, 100)] == [450, 400]


def test_refunding_floor_paper_leaves_the_runners_paper_and_cash_alone(hall):
    hall.open()
    lot, book = deliver(hall), hall.sell()
    hand(hall, "issue", lot, hall.runner, 1, 50)
    hall.runner.post(hall.at("floor-sales/"), items={"share-the-wealth": 10})
    handed = {"receipts": [book["code"]], "floor_items": {"share-the-wealth": 3}}
    hall.cashier.post("refunds/", **handed, reason="Unwell.", approval=hall.manager.approval)
    hand(hall, "return", lot, hall.runner, 11, 50)
    paper = hall.auditor.get(hall.at("paper/"))
    assert [(each["sold"], each["missing"]) for each in paper["tallies"]] == [(10, 0)]
    assert [each["refunded"] for each in paper["floor_refunds"]] == [3]
    assert [count(hall.runner, 10_00)["over_cents"], count(hall.cashier, 5_00)["over_cents"]] == [
        0,
        0,
    ]
    page = hall.auditor.client.get(f"/stock/sessions/{hall.session['id']}/")
    assert "3 × Share The Wealth" in page.text


def test_the_checklist_sums_up_a_seller_whose_paper_is_all_still_out(hall):
    hall.open()
    for product in ("lightning", "bonanza", "jackpot", "share-the-wealth"):
        hand(hall, "issue", deliver(hall, product), hall.runner, 1, 10)
    checks = {each["code"]: each for each in hall.manager.get(hall.at("summary/"))["checklist"]}
    wanted = "Runner: $40.00 of paper, in 4 products, neither sold nor returned."
    assert checks["paper"]["detail"] == wanted
