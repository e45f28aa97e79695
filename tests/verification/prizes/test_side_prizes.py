"""Side prizes where the rulebook's steps do not reach: set-up, screens, devices and the books."""

import pytest

from games.plans import GamePlan
from games.prizes.side import GameSoFar, GoodNeighbour, SecondChance, Win
from ledger import accounts
from ledger.selectors import balance
from planning.rules.board import cost_of
from tests.support.amendments import amend_game, drop_game, refund
from tests.support.hall import refused
from tests.support.own_games import add_game
from tests.support.players import call_until_it_wins, new_player
from tests.support.side_prizes import add_side_prize, enter, side_prizes, side_slips

LINE = [{"pattern": "One Line", "prize": {"amount_cents": 20_00}}]
NEIGHBOUR = {"kind": "good_neighbour", "amount_cents": 5_00}
KING = {"kind": "king_or_queen", "amount_cents": 10_00}
PLAYER = {"kind": "player_of_event", "amount_cents": 50_00}
WHEEL = {"kind": "second_chance", "amounts_cents": [10_00, 30_00]}


def win_first(hall):
    hall.start("First")
    hall.call("1 16 31 46 61")
    hall.claim(1)
    hall.close_part()


def cue(hall):
    return " ".join(hall.caller.get("console/")["cue"]["say"])


def test_neighbours_follow_each_part_and_a_second_chance_the_last():
    game = GameSoFar([Win(1, "One Line", (7,)), Win(2, "Full Card", (8, 9), is_last_part=True)])
    assert [due.player for due in GoodNeighbour().due(game)] == [7]
    assert [due.player for due in SecondChance().due(game)] == [8, 9]


def test_the_break_even_allows_for_each_kind():
    papers, sides = [{"product": "a", "perm": None}], [NEIGHBOUR, KING, PLAYER, WHEEL]
    game = GamePlan(code="a", name="A", papers=papers, parts=LINE, side_prizes=sides)
    assert cost_of([game], [], {}, 100, {}) == 20_00 + 10_00 + 10_00 + 50_00 + 20_00
    assert cost_of([game], [], {}, 0, {}) == 20_00 + 50_00 + 10_00


def test_the_editor_refuses_what_is_unfinished_or_doubled(hall):
    add_side_prize(hall, "Mini 2", **NEIGHBOUR)
    for wrong in (NEIGHBOUR, KING | {"amount_cents": 0}, WHEEL | {"amounts_cents": [5_00]}):
        with refused("program_mistake"):
            add_side_prize(hall, "Mini 2", **wrong)


def test_a_night_of_side_prizes_from_the_console_to_the_pack(hall):
    add_game(hall, "First", 1_00, LINE, side_prizes=[NEIGHBOUR, WHEEL, PLAYER])
    add_game(hall, "Later", 1_00, LINE, side_prizes=[KING])
    hall.open()
    receipts = {hall.sell()["number"], hall.sell()["number"]}
    win_first(hall)
    assert "their ball is O-61. One Line had one winner, so each good neighbour" in cue(hall)

    key = side_prizes(hall)["due"][0]["key"]
    with refused("bad_input"):
        enter(hall, "good_neighbour")
    wrong = enter(hall, "good_neighbour", neighbours=1)
    with refused("not_due"):
        hall.caller.post(hall.at("side-prizes/"), key=key, neighbours=1)
    with refused("approval_needed"):
        hall.caller.post(f"side-prizes/{wrong['id']}/take-back/", reason="There were two")
    hall.manager.post(f"side-prizes/{wrong['id']}/take-back/", reason="There were two")
    assert hall.snapshot["announcement"] is None
    both = enter(hall, "good_neighbour", neighbours=2)
    hall.paymaster.post(f"prizes/{both['slips'][0]}/pay/", method="cash")
    with refused("already_paid"):
        hall.manager.post(f"side-prizes/{both['id']}/take-back/", reason="Too late")

    absent = enter(hall, "player_of_event")
    hall.caller.post(f"side-prizes/{absent['id']}/take-back/", reason="Nobody came")
    present = enter(hall, "player_of_event")
    assert {absent["receipt"], present["receipt"]} == receipts
    assert f"receipt {present['receipt']} wins $50" in hall.snapshot["announcement"]
    with refused("bad_input"):
        enter(hall, "second_chance", amount_cents=30_00)

    amend_game(hall, "Later", lambda game: game["side_prizes"][0].update(amount_cents=15_00))
    assert "King or Queen $15 (was King or Queen $10)" in hall.snapshot["announcement"]
    hall.start("Later")
    assert "Our King or Queen gets $15 if O-61 is called." in cue(hall)
    hall.call("61")
    assert cue(hall) == "O-61. O-61 pays our King or Queen $15."
    assert hall.snapshot["game"]["bonus"] == "King or Queen wins $15 on O-61"
    hall.call("1 16 31 46")
    hall.claim(1)
    hall.close_part()
    assert "a winner of One Line in First now" in side_prizes(hall)["due"][0]["say"]

    summary = hall.manager.get(hall.at("summary/"))
    [check] = [each for each in summary["checklist"] if each["code"] == "side_prizes"]
    assert "Second chance (First, One Line, face 1)" in check["detail"]
    costs = {each["name"]: each["amount_cents"] for each in summary["prizes"]}
    assert costs.items() >= {"Good neighbour": 10_00, "Player of the Event": 50_00}.items()
    assert costs["King or Queen"] == 15_00
    hall.close()
    hall.wait(60)
    with refused("manager_only"):
        enter(hall, "second_chance", amount_cents=30_00, witness="Wanda")
    enter(hall, "second_chance", hall.manager, amount_cents=30_00, witness="Wanda")
    report = hall.manager.get("reports/draws-and-records/", session_id=hall.session["id"])
    [table] = [each for each in report["tables"] if each["title"] == "Side prizes"]
    amounts = [row["amount_cents"] for row in table["rows"]]
    assert amounts == [0, 10_00, 0, 50_00, 15_00, 30_00]


@pytest.mark.parametrize(("precall", "after", "slips"), [("61 2", "3", 0), ("2 3", "61", 1)])
def test_a_ball_that_was_pre_called_before_the_crowning_pays_nothing(hall, precall, after, slips):
    add_game(hall, "First", 1_00, LINE)
    add_game(hall, "Later", 1_00, LINE, side_prizes=[KING], precall_balls=2)
    hall.open()
    hall.precall(precall, "Later")
    win_first(hall)
    hall.start("Later")
    hall.call(after)
    assert len(side_slips(hall, hall.session["id"], "King or Queen")) == slips


def test_a_miscall_in_the_kings_own_game_moves_their_ball(hall):
    add_game(hall, "First", 1_00, LINE)
    add_game(hall, "Later", 1_00, LINE, side_prizes=[KING])
    hall.open()
    win_first(hall)
    first = f"games/{hall.game['id']}/corrections/"
    hall.start("Later")
    hall.call("61")
    # The balls came in another order, so the face completed on G-46.
    hall.caller.post(first, action="remove", ball=61)
    [slip] = side_slips(hall, hall.session["id"], "King or Queen")
    assert slip["holds"] == ["ruling"]
    hall.caller.post(first, action="insert", ball=61, other=46)
    assert side_prizes(hall)["king"]["ball"] == 46
    assert balance(accounts.prizes("king_or_queen")) == 0
    hall.call("46")
    [slip] = side_slips(hall, hall.session["id"], "King or Queen")
    assert (slip["pattern"], slip["holds"]) == ("King or Queen, face 1", [])


def test_a_player_on_a_device_is_credited_once_the_game_is_over(hall):
    add_game(hall, "First", 1_00, LINE)
    add_game(hall, "Later", 1_00, LINE, side_prizes=[KING, PLAYER])
    hall.open()
    player = new_player(hall)
    player.buy("First")
    hall.start("First")
    call_until_it_wins(hall, player.faces("First")[0])
    player.bingo()
    hall.close_part()
    before = player.balance
    hall.start("Later")
    hall.call([side_prizes(hall)["king"]["ball"]])
    assert player.balance == before
    hall.win_part()
    assert player.balance == before + 10_00
    enter(hall, "player_of_event")
    assert player.balance == before + 60_00


def test_a_refunded_receipt_is_neither_paid_nor_drawn(hall):
    add_game(hall, "First", 1_00, LINE, side_prizes=[PLAYER])
    add_game(hall, "Later", 1_00, LINE)
    hall.open()
    receipts = [hall.sell("Later"), hall.sell("Later")]
    drop_game(hall, "Later")
    win_first(hall)
    drawn = enter(hall, "player_of_event")
    for receipt in receipts:
        refund(hall, receipt, "Later")
    with refused("receipt_refunded"):
        hall.paymaster.post(f"prizes/{drawn['slips'][0]}/pay/", method="cash")
    hall.paymaster.post(f"side-prizes/{drawn['id']}/take-back/", reason="Refunded")
    with refused("no_entries"):
        enter(hall, "player_of_event")


def test_a_dispute_that_is_upheld_leaves_no_sole_winner(hall):
    add_game(hall, "First", 1_00, LINE, side_prizes=[NEIGHBOUR])
    hall.open()
    win_first(hall)
    enter(hall, "good_neighbour", neighbours=2)
    [closing] = hall.caller.get(hall.in_game("closings/"))
    dispute = hall.manager.post(f"closings/{closing['id']}/disputes/", account="I shouted.")
    hall.manager.post(f"disputes/{dispute['id']}/rule/", award_cents=10_00, ruling="Upheld.")
    assert [(each["status"], each["slips"]) for each in side_prizes(hall)["awards"]] == [
        ("lapsed", [])
    ]
    assert balance(accounts.prizes("good_neighbour")) == 0
