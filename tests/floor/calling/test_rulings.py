"""Judging closes again: what the rulebook's steps cannot reach."""

import pytest

from floor.closing.selectors.checklist import checklist
from sessions.models import BingoSession
from tests.reports.signed import signed_tables
from tests.support.faces import FACES
from tests.support.hall import refused
from tests.support.players import call_until_it_wins, new_player
from tests.support.prizes import slips, ticket_holder, win_a_line, win_the_loonie
from verification.claims.models import Claim

LETTER_X = "1 17 49 65 5 19 47 61"


def errors(hall):
    balances = hall.auditor.get("ledger/balances/")
    return sum(each["balance_cents"] for each in balances if each["account"] == "errors")


def owed(hall):
    prizes = sorted(hall.paymaster.get("prizes/", status="owed"), key=lambda prize: prize["number"])
    return [prize["amount_cents"] for prize in prizes]


def pot(hall, code):
    return hall.manager.get(f"pots/{code}/")["balance_cents"]


def win(hall, game, balls, face=1, receipts=()):
    hall.start(game)
    hall.call(balls)
    hall.claim(face, receipts)
    return hall.close_part()


def test_everyone_is_told_why_and_a_manager_applies_the_ruling_that_they_read(hall):
    hall.open()
    win(hall, "Page 3", LETTER_X)
    with refused("no_new_ruling"):
        hall.apply_ruling()
    hall.correct(70, 61, "insert")
    why = "Face 1 is due $50.00, not $100.00. Letter X: Claimed on call 9. The count is 8."
    assert [each["why"] for each in hall.caller.get("console/")["unsound"]] == [why]
    assert hall.paymaster.get("prizes/1/")["doubt"] == why
    assert hall.snapshot["result"] is None
    address = hall.in_game("ruling/")
    read = hall.manager.get(address)
    assert read["effects"] == ["The Letter X was not won here, and is put back."]
    with refused("approval_needed"):
        hall.caller.post(address)
    hall.correct(71, 61, "insert")
    with refused("ruling_changed"):
        hall.manager.post(address, version=read["version"])
    hall.caller.post(address, approval=hall.manager.approval)
    assert (owed(hall), hall.caller.get("console/")["unsound"]) == ([50_00], [])
    told = [step["words"] for step in hall.auditor.get(hall.in_game("replay/"))["steps"]]
    assert "Letter X closed on call 8. Letter X: $50.00 to face 1. " in " ".join(told)
    assert told[-1].startswith("New ruling on Letter X: Face 1 is due $50.00")
    sheet = hall.auditor.get("pots/letter-x/control-sheet/")
    assert (sheet["agrees"], sheet["totals"]["paid_cents"]) == (True, 0)
    assert [line["winners"] for line in sheet["lines"] if line["winners"]] == []
    hall.assert_books_are_sound()


def test_a_later_loonie_win_stands_and_the_hall_pays_the_earlier_true_winner(hall):
    hall.manager.post("pots/loonie/opening/", balance_cents=640_00)
    hall.open()
    ann, bob = ticket_holder(hall), ticket_holder(hall)
    hall.indicator(9)
    first = win(hall, "Page 2", "1 16 31 46 8 61")
    page_two = hall.game_id
    hall.play("Page 2")
    win(hall, "Page 4", "1 16 31 46 9 61", receipts=bob)
    before, hall.game_id = owed(hall), page_two
    assert before[-1] == 50_00 + 642_60
    hall.correct(8, 9)
    # Nobody asked for Ann's ticket, since the record did not have her on the Loonie number.
    claim = first["claims"][0]["id"]
    receipts = [str(each["number"]) for each in ann]
    hall.caller.post(f"claims/{claim}/late-ticket/", receipts=receipts, ticket_signed=True)
    hall.apply_ruling()
    assert owed(hall) == [50_00 + 642_60, *before[1:]]
    assert (errors(hall), pot(hall, "loonie")) == (642_60, 0)
    hall.correct(9, 8)
    hall.apply_ruling()
    assert (owed(hall), errors(hall)) == (before, 0)
    hall.assert_books_are_sound()


def test_a_loonie_that_comes_back_is_due_to_a_later_games_winner(hall):
    hall.manager.post("pots/loonie/opening/", balance_cents=640_00)
    hall.open()
    bob = ticket_holder(hall)
    win_the_loonie(hall, True)
    page_two = hall.game_id
    hall.play("Page 2")
    later = win(hall, "Page 4", "1 16 31 46 9 61", receipts=bob)
    page_four, hall.game_id = hall.game_id, page_two
    hall.correct(9, 75)
    hall.apply_ruling()
    assert hall.paymaster.get(f"prizes/{slips(later)[0]}/")["holds"] == ["ruling"]
    hall.game_id = page_four
    hall.apply_ruling()
    assert (owed(hall)[0], owed(hall)[-1], errors(hall)) == (50_00, 692_60, 0)
    hall.assert_books_are_sound()


def test_a_refunded_book_and_a_disallowed_ticket_change_no_ruling(hall):
    hall.open()
    _, unsigned = win_the_loonie(hall, True, False)
    hall.manager.post(f"prizes/{unsigned}/holds/manager/", allow=False, reason="Not theirs.")
    hall.cashier.post(
        "refunds/",
        receipts=hall.caller.get(hall.in_game("closings/"))[0]["claims"][0]["receipts"],
        items={"6-on-regular-book": 1},
        reason="Taken ill.",
        approval=hall.manager.approval,
    )
    hall.correct(70, 1, "insert")
    assert hall.manager.get(hall.in_game("ruling/"))["closes"] == []


@pytest.mark.parametrize(
    ("game", "code", "after"),
    [("Page 3", "letter-x", 450_00), ("Super Jackpot", "super-jackpot", 2000_00)],
)
def test_cancelled_money_returns_to_a_pot_that_a_later_session_has_played_for(
    hall, game, code, after
):
    hall.manager.post("pots/letter-x/opening/", balance_cents=350_00)
    hall.open()
    hall.start(game)
    if game == "Super Jackpot":
        hall.win_part()
    hall.complete(1, 8 if game == "Page 3" else 40)
    hall.claim(1)
    hall.close_part()
    first = hall.game_id
    hall.open("Late Night")
    hall.play(game)
    hall.game_id = first
    hall.find_bad(1)
    assert hall.apply_ruling()["status"] == "finished"
    assert (pot(hall, code), errors(hall)) == (after, 0)
    assert hall.auditor.get(f"pots/{code}/control-sheet/")["agrees"]
    hall.assert_books_are_sound()


def award_dispute(hall, closing_id, face, cents):
    dispute = hall.manager.post(f"closings/{closing_id}/disputes/", account="No.", face_number=face)
    hall.manager.post(f"disputes/{dispute['id']}/rule/", award_cents=cents, ruling="Upheld.")


def test_a_disputes_award_stands_or_falls_with_its_own_face(hall):
    hall.open()
    closing = win(hall, "Mini 1", "6 21 36 51 66 1 16 31 46 61")
    award_dispute(hall, closing["id"], 2, 20_00)
    hall.find_bad(1)
    assert hall.apply_ruling()["status"] == "finished"
    assert (owed(hall), errors(hall)) == ([20_00], 20_00)
    hall.correct(66, 67)
    assert hall.apply_ruling()["status"] == "playing"
    assert (owed(hall), errors(hall)) == ([], 0)
    hall.assert_books_are_sound()


def test_a_refused_claim_that_had_an_award_is_only_made_up_to_its_share(hall):
    hall.open()
    hall.start("Mini 1")
    hall.call("6 21 36 51 67 1 16 31 46 61")
    hall.claim(2)
    hall.claim(1)
    award_dispute(hall, hall.close_part()["id"], 2, 5_00)
    hall.paymaster.post("prizes/2/pay/")
    hall.correct(67, 66)
    hall.apply_ruling()
    assert (owed(hall), errors(hall)) == ([20_00, 15_00], 0)
    assert hall.manager.get(hall.in_game("ruling/"))["closes"] == []
    hall.assert_books_are_sound()


def test_a_face_never_claimed_can_be_disputed_when_nothing_is_played_again(hall):
    hall.open()
    closing = win(hall, "Mini 1", "6 21 36 51 1 16 31 46 61")
    hall.close()
    hall.correct(61, 66, who=hall.manager)
    hall.apply_ruling()
    award_dispute(hall, closing["id"], 2, 40_00)
    assert (owed(hall), hall.manager.get(hall.in_game("ruling/"))["closes"]) == ([40_00], [])
    hall.assert_books_are_sound()


def test_an_unreadable_card_is_not_made_good_by_a_correction(hall):
    hall.open()
    hall.start("Mini 1")
    hall.call("6 21 36 51 67 1 16 31 46 61")
    hall.claim(2, readable=False)
    hall.claim(1)
    hall.close_part()
    hall.correct(67, 66)
    assert hall.manager.get(hall.in_game("ruling/"))["closes"] == []


def test_a_card_found_bad_by_mistake_is_cleared(hall):
    hall.open()
    win_a_line(hall, faces=(1, 4))
    hall.find_bad(1)
    hall.apply_ruling()
    assert owed(hall) == [40_00]
    with refused("card_unchanged"):
        hall.find_bad(1)
    hall.find_bad(1, bad=False)
    hall.apply_ruling()
    assert owed(hall) == [20_00, 20_00]
    hall.assert_books_are_sound()


def test_sales_reported_late_reach_the_winner_of_a_new_ruling(hall):
    hall.manager.post("pots/players-progressive/opening/", balance_cents=3_000_00)
    hall.open()
    hall.sell("Player's Progressive", 75, book_seen=True)
    hall.start("Player's Progressive")
    hall.call("75")
    hall.complete(1, 51)
    hall.claim(1)
    hall.close_part()
    report = {"items": {"players-progressive": 75}}
    hall.runner.post(hall.at("floor-sales/"), **report)
    hall.correct(75, action="remove")
    hall.apply_ruling()
    assert owed(hall) == [3_100_00]
    hall.runner.post(hall.at("floor-sales/"), **report)
    assert (owed(hall), pot(hall, "players-progressive")) == ([3_150_00], 0)
    assert hall.manager.get(hall.in_game("ruling/"))["closes"] == []
    hall.assert_books_are_sound()


def keyed(face):
    numbers = [min(held, default=0) for held in FACES[face]]
    return {"call_back": {"neutral_player": "Table 4", "checker": "Kim", "numbers": numbers}}


@pytest.mark.parametrize(("first", "second"), [({}, keyed(1)), (keyed(1), {})])
def test_one_face_takes_one_share_whether_it_is_looked_up_or_keyed(hall, first, second):
    hall.open()
    hall.start("Mini 1")
    hall.call("1 16 31 46 61")
    hall.claim(1, **first)
    with refused("card_repeated"):
        hall.claim(1, **second)
    with refused("card_repeated"):
        hall.claim(999, **keyed(1))
    hall.close_part()
    hall.find_bad(1)
    hall.apply_ruling()
    assert hall.claim(1, **second)["reason"] == "A manager has found this card to be bad."


def test_a_device_is_judged_again_and_its_balance_only_ever_goes_up(hall):
    hall.open()
    player = new_player(hall)
    player.buy()
    hall.start("Page 2")
    call_until_it_wins(hall, player.faces("Page 2")[0])
    hall.call([ball for ball in range(1, 6) if ball not in hall.game["calls"]])
    player.bingo()
    hall.claim(1)
    before = player.balance
    device = hall.close_part()["claims"][0]
    assert player.balance == before + 25_00
    hall.find_bad(1)
    hall.apply_ruling()
    assert (player.balance, owed(hall), errors(hall)) == (before + 50_00, [], 0)
    for claim in hall.caller.get(hall.in_game("closings/"))[0]["claims"]:
        if claim["player"] == device["player"]:
            hall.manager.post(f"claims/{claim['id']}/bad-card/", reason="Not their account.")
    hall.apply_ruling()
    assert (player.balance, errors(hall)) == (before + 50_00, 50_00)
    hall.assert_books_are_sound()


def test_play_stops_for_a_refused_bingo_that_a_correction_makes_good(hall):
    hall.open()
    hall.start("Mini 1")
    hall.call("1 16 31 46 62")
    hall.claim(1)
    hall.claim(2)
    hall.call("70")
    hall.correct(62, 61)
    assert hall.caller.get("console/")["true_after_all"] == [1]
    with refused("bingo_was_good"):
        hall.call("71")
    hall.claim(1)
    assert hall.caller.get("console/")["true_after_all"] == []
    hall.close_part()
    assert hall.paymaster.get("prizes/1/")["holds"] == []


def test_play_goes_on_if_that_bingo_is_withdrawn_or_the_correction_is_taken_back(hall):
    hall.open()
    hall.start("Mini 1")
    hall.call("1 16 31 46 62")
    hall.claim(1)
    hall.call("70")
    hall.correct(62, 61)
    hall.correct(61, 62)
    hall.call("71")
    hall.correct(62, 61)
    hall.caller.post(f"claims/{hall.claim(1)['id']}/withdraw/")
    hall.call("72")
    assert hall.game["calls"][-3:] == [70, 71, 72]


@pytest.mark.parametrize(
    ("handed", "still_owed", "lost", "lost_if_bad"),
    [
        (20_00, [20_00], 20_00, 20_00),
        (25_00, [15_00], 20_00, 25_00),
        (15_00, [25_00], 20_00, 15_00),
    ],
)
def test_a_new_ruling_counts_what_was_really_paid_by_hand(
    hall, handed, still_owed, lost, lost_if_bad
):
    hall.open()
    first, second = win_a_line(hall, faces=(1, 4))
    hall.manager.post(f"prizes/{first}/already-paid/", paid_cents=handed)
    hall.paymaster.post(f"prizes/{second}/pay/")
    hall.find_bad(4)
    hall.apply_ruling()
    assert (owed(hall), errors(hall)) == (still_owed, lost)
    hall.find_bad(1)
    hall.apply_ruling()
    assert (owed(hall), errors(hall)) == ([], lost + lost_if_bad)
    hall.assert_books_are_sound()


def test_a_slip_in_doubt_is_marked_as_paid_by_hand_only_after_its_ruling(hall):
    hall.open()
    first, _ = win_a_line(hall, faces=(1, 4))
    hall.find_bad(4)
    with refused("prize_held"):
        hall.manager.post(f"prizes/{first}/already-paid/")
    hall.apply_ruling()
    hall.manager.post(f"prizes/{first}/already-paid/", paid_cents=20_00)
    assert (owed(hall), errors(hall)) == ([20_00], 0)
    assert hall.manager.get(hall.in_game("ruling/"))["closes"] == []
    hall.assert_books_are_sound()


@pytest.mark.parametrize(
    "order", ["replace correct apply", "correct replace apply", "correct apply replace"]
)
@pytest.mark.parametrize(("call", "due"), [(51, 3_120_00), (50, None)])
def test_a_replaced_report_and_a_new_ruling_agree_in_any_order(hall, order, call, due):
    """One ball too many had hidden a jackpot, or one too few had made it."""
    game, code = "Player's Progressive", "players-progressive"
    hall.manager.post(f"pots/{code}/opening/", balance_cents=3_000_00)
    hall.open()
    hall.sell(game, 75, book_seen=True)
    hall.start(game)
    hall.call("75")
    hall.complete(1, call)
    hall.claim(1)
    hall.close_part()
    wrong = hall.runner.post(hall.at("floor-sales/"), items={code: 1_050})
    address, right = f"floor-sales/{wrong['id']}/replace/", {code: 105}
    spare = next(ball for ball in range(1, 75) if ball not in hall.game["calls"])
    steps = {
        "correct": lambda: (
            hall.correct(75, action="remove") if due else hall.correct(spare, 75, "insert")
        ),
        "replace": lambda: hall.manager.post(address, items=right, reason="Mistyped."),
        "apply": hall.apply_ruling,
    }
    for step in order.split():
        steps[step]()
    assert (owed(hall), pot(hall, code)) == (([due], 0) if due else ([120_00], 3_119_99))
    assert (errors(hall), hall.manager.get(hall.in_game("ruling/"))["closes"]) == (0, [])
    assert hall.auditor.get(f"pots/{code}/control-sheet/")["agrees"]
    hall.assert_books_are_sound()


@pytest.mark.parametrize("days_later", [0, 1])
def test_rulings_after_the_close_leave_every_table_of_the_pack_as_it_was(hall, days_later):
    hall.manager.post("pots/letter-x/opening/", balance_cents=1_000_00)
    hall.open()
    hall.start("Mini 1")
    hall.call("1 16 31 46 61")
    hall.claim(1, **keyed(1))
    Claim.objects.update(pay_level_bp=50_00)
    hall.claim(4)
    hall.close_part()
    mini = hall.game_id
    win(hall, "Page 3", LETTER_X)
    hall.close()
    before = signed_tables(hall)
    assert "won, slip 3." in before["Pot control sheets"][1]
    hall.wait(60 + days_later * 24 * 3600)
    hall.correct(70, 61, "insert", who=hall.manager)
    hall.apply_ruling()
    hall.game_id = mini
    hall.find_bad(1)
    hall.apply_ruling()
    assert (owed(hall), signed_tables(hall)) == ([40_00, 50_00], before)


def test_the_closing_checklist_names_a_ruling_that_is_waiting(hall):
    hall.open()
    win_a_line(hall)
    hall.correct(61, 62)
    checks = {check.code: check for check in checklist(BingoSession.objects.get(), [])}
    assert checks["rulings"].needs_reason
    assert "Mini 1" in checks["rulings"].detail
