from sessions.models import Incident
from tests.support.faces import FACES
from tests.support.hall import refused
from tests.support.prizes import amounts

TOP_ROW = "1 16 31 46 61"
WITNESSES = {"neutral_player": "Table 9", "checker": "Floor runner"}


def on_a_line(hall, game="Page 2", **rules):
    hall.set_rules(**rules)
    hall.open()
    book = hall.sell()
    hall.start(game)
    hall.call(TOP_ROW)
    return [book]


def test_a_shout_stops_play_until_it_is_verified_or_withdrawn(hall):
    on_a_line(hall)
    shout = hall.caller.post(hall.in_game("claims/"))
    with refused("claim_open"):
        hall.call("70")
    with refused("claim_unchecked"):
        hall.ask()
    with refused("no_such_face"):
        hall.caller.post(f"claims/{shout['id']}/verify/", card={"face_number": 99})
    hall.caller.post(f"claims/{shout['id']}/withdraw/")
    assert hall.call("70")["claims"] == []


def test_a_new_valid_claim_starts_the_asks_again_and_a_false_one_does_not(hall):
    on_a_line(hall)
    hall.claim(1)
    hall.ask(2)
    hall.claim(2)
    assert hall.game["asks"] == 2
    hall.claim(4)
    assert hall.game["asks"] == 0


def test_the_monitors_show_the_face_and_then_the_result(hall):
    on_a_line(hall)
    hall.claim(2)
    assert (hall.snapshot["face"]["valid"], hall.snapshot["face"]["missing"] > 0) == (False, True)
    hall.claim(1)
    assert (hall.snapshot["face"]["valid"], hall.snapshot["face"]["way"]) == (True, 0b11111)
    hall.close_part()
    assert (hall.snapshot["face"], hall.snapshot["result"]["winners"]) == (None, 1)
    hall.call("70")
    assert hall.snapshot["result"] is None


def test_an_altered_card_does_not_win(hall):
    on_a_line(hall)
    claim = hall.claim(1)
    assert hall.caller.patch(f"claims/{claim['id']}/", readable=False)["status"] == "invalid"
    assert hall.game["step"] == "call"


def test_a_hall_can_divide_by_face_with_a_minimum_share(hall):
    on_a_line(hall, divide_by="face", minimum_share_cents=20_00)
    hall.claim(4, same_player_as=hall.claim(1)["id"])
    hall.claim(5)
    assert amounts(hall.close_part()) == [40_00, 20_00]


def test_a_duplicate_card_divides_by_card_and_is_logged(hall):
    on_a_line(hall, share_step_cents=1)
    hall.claim(4, same_player_as=hall.claim(1)["id"])
    hall.claim(1, second_copy=True)
    assert amounts(hall.close_part()) == [33_34, 16_67]
    assert Incident.objects.get().kind == "duplicate_card"


def test_a_hall_can_require_a_ball_between_parts(hall):
    on_a_line(hall, ball_between_parts=True)
    hall.claim(1)
    hall.close_part()
    with refused("ball_due"):
        hall.claim(1)
    hall.call("70")
    assert hall.claim(1)["status"] == "invalid"


def test_parts_are_won_in_order_unless_the_hall_says_otherwise(hall):
    def claim_inside_square(session, **rules):
        hall.set_rules(**rules)
        hall.open(session)
        hall.start("Page 2")
        hall.call("17 32 47 18 48 19 33 49")
        part = hall.listed("Page 2")["parts"][1]["id"]
        hall.caller.post(hall.in_game("claims/"), part_id=part, card={"face_number": 1})

    with refused("out_of_order"):
        claim_inside_square("Matinee")
    hall.close()
    claim_inside_square("Evening", parts_in_any_order=True)
    assert amounts(hall.close_part()) == [100_00]
    assert [part["closed"] for part in hall.listed("Page 2")["parts"]] == [False, True]


def test_a_hall_can_hold_only_those_whose_own_total_is_large(hall):
    on_a_line(hall, hold_from_cents=50_00, hold_shared_prizes=False)
    hall.claim(1)
    hall.claim(4)
    hall.close_part()
    assert [prize["holds"] for prize in hall.paymaster.get("prizes/")] == [[], []]


def test_a_face_with_no_perm_is_keyed_in_a_manual_call_back(hall):
    on_a_line(hall)
    numbers = [sorted(held) for held in FACES[1]]
    with refused("bad_input") as refusal:
        hall.claim(777, call_back={**WITNESSES, "numbers": [[44], *numbers[1:]]})
    assert "44 under B" in refusal.message
    claim = hall.claim(777, call_back={**WITNESSES, "numbers": numbers})
    assert (claim["status"], claim["call_back"]["checker"]) == ("valid", "Floor runner")


def test_an_alberta_call_back_of_a_large_prize_needs_a_reason_and_an_official(alberta):
    (book,) = on_a_line(alberta, "Page 6")

    def call_back(reason, **more):
        card = {"face_number": 1, "call_back": {**WITNESSES, "reason": reason}}
        proof = {"receipts": [book["code"]]}
        return alberta.caller.post(alberta.in_game("claims/"), card=card, proof=proof, **more)

    with refused("bad_input"):
        call_back("")
    with refused("approval_needed"):
        call_back("No perm")
    claim = call_back("No perm", approval=alberta.paymaster.approval)
    assert claim["call_back"]["official"] == "Paymaster"


def test_albertas_pause_and_display_cannot_be_skipped(alberta):
    book = on_a_line(alberta)
    with refused("proof_needed"):
        alberta.claim(1)
    first, second = (f"claims/{alberta.claim(face, book)['id']}/verify/" for face in (1, 4))
    close = alberta.in_game("close-part/")
    with refused("not_closed"):
        alberta.caller.post(first)
    alberta.ask(2)

    def only_after(seconds, address):
        alberta.wait(seconds - 0.1)
        with refused("too_soon"):
            alberta.caller.post(address)
        alberta.wait(0.11)
        return alberta.caller.post(address)

    assert only_after(4, close)["closing"] is None
    with refused("part_closed"):
        alberta.claim(5, book)
    alberta.caller.post(first)
    only_after(3, second)
    assert amounts(only_after(3, close)["closing"]) == [25_00, 25_00]


def test_after_a_bad_alberta_bingo_the_caller_asks_before_any_ball(alberta):
    alberta.claim(2, on_a_line(alberta))
    assert alberta.close_part() is None
    alberta.wait(5)
    with refused("ask_first"):
        alberta.caller.post(alberta.in_game("balls/"), ball=70, call_number=6)
