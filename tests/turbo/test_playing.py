import pytest

from hall.details.selectors.hall import audit_head
from ledger.selectors import balance
from tests.support.hall import refused
from tests.support.players import new_player
from tests.turbo.play import TOP_ROW, Turbo


def test_a_win_goes_to_the_balance_and_the_next_game_follows(hall, turbo, ann, bob):
    card, *_ = turbo.buy(ann, 4, games=(1, 2))
    turbo.buy(bob, 3, games=(1, 2))
    turbo.start()
    for number in [n for n in range(1, 76) if n not in card["squares"]][:6]:
        turbo.step(number)
    turbo.call_top_row(card)
    assert turbo.claim(ann, card)["valid"]
    assert turbo.claim(ann, card)["valid"]  # A second press adds nothing.
    turbo.step()
    assert (ann.balance, bob.balance) == (50_00 - 8_00 + 4_20, 44_00)
    assert balance("pot:turbo_challenge") == 70  # Complete on call 11, one past the count.
    assert [line["what"] for line in ann.get("play/statement/")][:2] == [
        "Winnings, prize 1",
        "Turbo cards",
    ]
    assert (turbo.live["status"], turbo.live["last"]["winners"]) == ("selling", 1)
    turbo.step()
    assert (turbo.live["number"], turbo.live["status"]) == (2, "playing")


def test_winners_in_the_window_share_and_only_an_early_line_takes_the_pot(hall):
    turbo = Turbo(hall, turbo_pot_count=5)
    players = [new_player(hall) for _ in range(3)]
    cards = [turbo.buy(each, 3)[0] for each in players]
    turbo.start()
    for card in cards:
        turbo.call_top_row(card)
    turbo.claim(players[1], cards[1])
    closes_at = turbo.live["due_at"]
    hall.wait(3)
    turbo.claim(players[0], cards[0])
    assert turbo.live["due_at"] == closes_at
    game_id = turbo.live["game_id"]
    turbo.step()
    with refused("not_in_play"):
        players[2].post("play/turbo/bingo/", game_id=game_id, shutters={cards[2]["id"]: TOP_ROW})
    assert [each.balance - 47_00 for each in players] == [2_70 + 90, 2_70, 0]
    assert balance("pot:turbo_challenge") == 0


def test_the_pot_is_adjusted_between_games_and_never_during_one(hall, turbo, ann, bob):
    def adjust(cents):
        signed = {"reason": "A recount.", "approval": hall.chairperson.approval}
        hall.manager.post("pots/turbo_challenge/adjustments/", balance_cents=cents, **signed)

    turbo.buy(ann)
    turbo.buy(bob)
    adjust(20_00)
    turbo.start()
    with refused("pot_in_use"):
        adjust(5_00)
    assert balance("pot:turbo_challenge") == 20_00


def test_false_claims_stop_nothing_and_never_hold_back_a_good_one(turbo, ann, bob):
    [card], [other] = turbo.buy(ann), turbo.buy(bob)
    turbo.start()
    assert "has not been called" in turbo.claim(ann, card)["message"]
    turbo.call_top_row(card)
    assert "Close every shutter" in turbo.claim(ann, card, 0b1111)["message"]
    with refused("false_bingos"):
        turbo.claim(ann, card, 0)
    assert not turbo.claim(bob, card)["valid"]  # It is not Bob's card.
    assert turbo.live["status"] == "playing"
    assert turbo.claim(ann, card)["valid"]
    assert [each["id"] for each in bob.get("play/turbo/")["games"][0]["cards"]] == [other["id"]]


def test_what_stops_a_purchase(hall, turbo, ann, bob):
    turbo.buy(ann, 3)
    with refused("too_many_cards"):
        turbo.buy(ann, 2, games=(1, 2))
    with refused("total_changed"):
        ann.post("play/turbo/cards/", game_ids=[turbo.live["game_id"]], cards=1, total_cents=50)
    with refused("balance_too_low"):
        turbo.buy(new_player(hall, 5_00), 3, games=(1, 2))
    ann.put("play/limit/", limit_cents=4_00)
    with refused("over_limit"):
        turbo.buy(ann, 2, games=(2,))
    with refused("too_few_players"):
        turbo.start()
    turbo.buy(bob)
    turbo.start()
    with refused("off_sale"):
        turbo.buy(bob, games=(1, 2))
    assert (ann.balance, bob.balance) == (47_00, 49_00)


@pytest.mark.parametrize("cause", ["main game", "pause"])
def test_it_stands_aside_and_goes_on_where_it_was(hall, turbo, ann, bob, cause):
    [card], _ = turbo.buy(ann), turbo.buy(bob)
    turbo.start()
    turbo.call_top_row(card)
    if cause == "pause":
        hall.manager.post("pause/", reason="Fire alarm")
    else:
        hall.start("Page 1")
    assert turbo.live["due_at"] is None
    with refused("hall_paused" if cause == "pause" else "game_in_play"):
        turbo.start()
    with refused("turbo_waiting"):
        turbo.claim(ann, card)
    if cause == "pause":
        hall.manager.delete("pause/")
    else:
        hall.manager.post(f"games/{hall.game_id}/abandon/", reason="A test.")
    turbo.start()
    assert turbo.live["calls"] == card["squares"][:5]
    assert turbo.claim(ann, card)["valid"]


def test_a_game_that_nobody_claims_ends_and_is_refunded(turbo, ann, bob):
    turbo.buy(ann, 2), turbo.buy(bob)
    turbo.start()
    for _ in range(76):
        turbo.step()
    assert turbo.live["last"]["winners"] == 0
    assert (ann.balance, bob.balance) == (50_00, 50_00)
    assert ann.get("play/")["account"]["spent_today_cents"] == 0
    turbo.step()
    assert turbo.live["waiting"] == "Game 2 needs 2 more players"


@pytest.mark.parametrize(("claimed", "left"), [(False, 50_00), (True, 50_00 - 1_00 + 1_20 + 20)])
def test_the_session_s_end_pays_a_good_bingo_and_refunds_the_rest(hall, turbo, ann, claimed, left):
    [card], _ = turbo.buy(ann, games=(1, 2, 10)), turbo.buy(new_player(hall))
    turbo.start()
    turbo.call_top_row(card)
    if claimed:
        turbo.claim(ann, card)
    hall.close()
    assert (ann.balance, turbo.live) == (left, None)
    sales = [
        (each["name"], each["amount_cents"])
        for each in hall.manager.get(hall.at("summary/"))["sales"]
    ]
    assert sales == [("Turbo Challenge", 2_00)] * claimed


def test_switching_off_refunds_and_it_can_be_switched_on_again(hall, turbo, ann):
    turbo.buy(ann, 4, games=(1, 2))
    with refused("already_on"):
        hall.manager.post(hall.at("turbo/"))
    hall.manager.delete(hall.at("turbo/"))
    assert (ann.balance, turbo.live) == (50_00, None)
    hall.manager.post(hall.at("turbo/"))
    games = ann.get("play/turbo/")["games"]
    assert [(each["number"], each["cards"]) for each in games] == [(n, []) for n in range(1, 11)]


def test_a_player_who_must_stop_is_refunded_the_games_not_started(hall, turbo, ann, bob):
    turbo.buy(ann, 2, games=(1, 2, 3))
    [card] = turbo.buy(bob, games=(1, 2))
    turbo.start()
    ask = {"account": ann.code, "reason": "Self-excluded."}
    with refused("approval_needed"):
        hall.manager.post("turbo/refunds/", **ask)
    ask["approval"] = hall.manager.approval
    assert hall.cashier.post("turbo/refunds/", **ask) == {"cards": 4, "amount_cents": 4_00}
    with refused("no_cards"):
        hall.cashier.post("turbo/refunds/", **ask)
    assert [len(each["cards"]) for each in ann.get("play/turbo/")["games"][:3]] == [2, 0, 0]
    turbo.call_top_row(card)
    turbo.claim(bob, card)
    turbo.step()
    assert (turbo.live["players"], turbo.live["prize_cents"]) == (1, 60)
    hall.assert_books_are_sound()
    hall.manager.delete(hall.at("turbo/"))
    assert ann.balance == 48_00


def test_shutters_follow_their_own_player_to_a_spare(turbo, ann, bob):
    [card], _ = turbo.buy(ann), turbo.buy(bob)
    turbo.start()
    game_id, version = turbo.live["game_id"], audit_head().number
    for player, mask in ((ann, 0b1), (ann, 0b101), (bob, 0b111)):
        player.put("play/turbo/shutters/", game_id=game_id, shutters={card["id"]: mask})
    assert audit_head().number == version
    assert ann.pair().get("play/turbo/")["games"][0]["cards"][0]["shutters"] == 0b101


def test_a_large_win_is_held_for_the_paymaster(hall):
    turbo = Turbo(hall, hold_from_cents=4_00, turbo_pot_bp=0)
    ann, bob = new_player(hall), new_player(hall)
    card, _ = turbo.buy(ann, 4)[0], turbo.buy(bob, 4)
    turbo.start()
    turbo.call_top_row(card)
    turbo.claim(ann, card)
    turbo.step()
    assert (ann.balance, ann.get("play/turbo/")["games"][0]["held_prize_number"]) == (46_00, 1)
    [owed] = ann.get("play/")["prizes"]
    assert (owed["game"], owed["status"]) == ("Turbo Challenge, game 1", "owed")
    for address in ("/payouts/", "/payouts/1/", "/payouts/1/slip/", "/reports/fro/"):
        assert "Turbo Challenge, game 1" in hall.manager.client.get(address).text
    check = {"name": "A Winner", "id_kind": "Passport", "reference": "F1", "result": "withhold"}
    hall.paymaster.post("prizes/1/holds/fro/", **check, withheld_cents=1_00)
    assert (ann.balance, balance("withheld")) == (46_00 + 3_80, 1_00)


def test_it_is_not_offered_where_software_may_not_draw(alberta):
    alberta.open()
    with refused("not_offered"):
        alberta.manager.post(alberta.at("turbo/"))
