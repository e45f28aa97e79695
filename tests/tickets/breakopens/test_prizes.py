"""Large winners, event prizes and the pots that deals feed."""

import pytest

from floor.live.selectors.snapshot import build_snapshot
from ledger.selectors import balances, of_kind
from tests.support.deals import at_deal, deal, give_back, stock, take
from tests.support.hall import refused
from tests.support.own_games import edit_game
from tests.support.prizes import change_pot
from verification.prizes.models.prizes import Hold

SEAL = {"ticket_count": 600, "prizes_cents": 92_00, "event_prize_cents": 200_00}


def in_session(hall, person, address, **body):
    return person.post(at_deal(hall, address), session_id=hall.session["id"], **body)


def pot(hall, code="major"):
    return hall.manager.get(f"pots/{code}/")["balance_cents"]


def win(hall):
    return hall.manager.get(hall.at("break-opens/"))["totals"]["win_cents"]


@pytest.fixture
def seal(hall):
    hall.manager.post("pots/", name="Major", growth="deals", won_by="draw", start_cents=900_00)
    steps = [{"pot": "major", "step_cents": 75_00}, {"pot": "letter-x", "step_cents": 25_00}]
    stock(hall, **SEAL, event="sell_out", steps=steps)
    hall.open()
    take(hall)
    return hall


@pytest.mark.parametrize(("province", "hold"), [("hall", "fro"), ("alberta", "signature")])
def test_a_large_winner_is_held_and_counts_towards_the_prize_total(request, province, hold):
    hall = request.getfixturevalue(province)
    stock(hall)
    hall.open()
    with refused("deal_not_sold"):
        in_session(hall, hall.paymaster, "winners/", amount_cents=1_000_00)
    take(hall)
    [number] = in_session(hall, hall.runner, "winners/", amount_cents=1_000_00)["slips"]
    assert hall.paymaster.get(f"prizes/{number}/")["holds"] == [hold]
    with refused("prize_held"):
        hall.paymaster.post(f"prizes/{number}/pay/")
    with refused("too_many_winners"):
        give_back(hall, "A100", 0, 400_01)
    assert give_back(hall, "A100", 0, 400_00)["win_cents"] == 1_600_00
    assert win(hall) == 600_00
    hall.manager.post(f"deal-slips/{number}/cancel/", reason="A forgery.")
    assert (win(hall), deal(hall)["prizes_left_cents"]) == (1_600_00, 1_000_00)


def test_a_large_winner_is_marked_already_paid_only_in_full(hall):
    stock(hall)
    hall.open()
    take(hall)
    [number] = in_session(hall, hall.runner, "winners/", amount_cents=1_000_00)["slips"]
    with refused("not_from_a_sheet"):
        hall.manager.post(f"prizes/{number}/already-paid/", paid_cents=900_00)
    paid = hall.manager.post(f"prizes/{number}/already-paid/", cheque_number=71)
    assert (paid["status"], paid["payment"]["paid_cents"]) == ("paid", 1_000_00)


def test_a_seal_wins_its_jackpot_once_and_can_be_taken_back(seal):
    hall, opened = seal, {"winning_ticket": "113", "pots": ["major"]}
    with refused("event_not_won"):
        in_session(hall, hall.paymaster, "event/", **opened)
    give_back(hall, "A100", 0, 92_00)
    assert (pot(hall), pot(hall, "letter-x"), deal(hall)["status"]) == (975_00, 75_00, "open")
    with refused("bad_input"):
        in_session(hall, hall.paymaster, "event/", winning_ticket="113", pots=["letter-x"])

    award = in_session(hall, hall.paymaster, "event/", **opened)
    assert (award["each_cents"], award["held"]) == (1_175_00, True)
    assert build_snapshot().event_games[0].prize_cents == 1_175_00
    # The next build's start is a cost of the break-opens, and bingo bears none of it.
    assert (pot(hall), win(hall), deal(hall)["status"]) == (900_00, -692_00, "closed")
    assert not any(of_kind(balances(), "pot_funding").values())
    assert hall.manager.get("pots/major/control-sheet/")["agrees"]
    with refused("already_decided"):
        in_session(hall, hall.paymaster, "event/", **opened)

    hall.manager.post(f"deal-slips/{award['slips'][0]}/cancel/", reason="The wrong box.")
    award = in_session(hall, hall.paymaster, "event/", winning_ticket="113")
    assert (pot(hall), win(hall)) == (975_00, 208_00)
    hall.paymaster.post(f"prizes/{award['slips'][0]}/pay/")
    with refused("already_paid"):
        hall.manager.post(f"deal-slips/{award['slips'][0]}/cancel/", reason="Too late.")


def test_steps_follow_a_corrected_sell_out(seal):
    hall = seal
    turn = give_back(hall, "A100", 0, 92_00)
    right = {"unsold": 60, "winners_cents": 92_00, "reason": "A bundle was under the lid."}
    hall.manager.post(f"deal-counts/{turn['id']}/correct/", **right)
    assert (pot(hall), pot(hall, "letter-x")) == (900_00, 50_00)
    take(hall)
    give_back(hall, "A100", 0, 0)
    assert (pot(hall), pot(hall, "letter-x")) == (975_00, 75_00)


def test_the_balls_of_a_game_decide_an_event(hall):
    stock(hall, **SEAL, event="balls")
    hall.open()
    take(hall)
    with refused("event_not_won"):
        in_session(hall, hall.paymaster, "event/", balls=[5])
    games = {game["name"]: game["id"] for game in hall.caller.get(hall.at("games/"))}
    hall.runner.post(at_deal(hall, "game/"), game_id=games["Page 1"])
    [shown] = build_snapshot().event_games
    assert (shown.prize_cents, shown.terms) == (200_00, "on Page 1")

    hall.start("Page 1")
    hall.call("5 20 33")
    with refused("game_begun"):
        hall.manager.post(at_deal(hall, "game/"), game_id=games["Page 2"])
    with refused("event_not_won") as refusal:
        in_session(hall, hall.paymaster, "event/", balls=[5, 61])
    assert refusal.message == "Page 1 has not called O-61."
    award = in_session(hall, hall.paymaster, "event/", balls=[20, 5], winners=2)
    assert (len(award["slips"]), award["each_cents"]) == (2, 100_00)
    assert build_snapshot().event_games[0].terms == "I-20, call 2"


def test_an_event_needs_a_game_in_which_every_ball_can_be_called(hall):
    edit_game(hall, "Page 1", lambda game: game.update(free_numbers="odd"))
    stock(hall, **SEAL, event="balls")
    hall.open()
    take(hall)
    games = {game["name"]: game["id"] for game in hall.caller.get(hall.at("games/"))}
    with refused("not_every_ball"):
        hall.runner.post(at_deal(hall, "game/"), game_id=games["Page 1"])
    offered = hall.runner.client.get(f"/break-opens/{deal(hall)['id']}/").context["games"]
    assert {game.name for game in offered} == games.keys() - {"Page 1"}


def test_no_deal_feeds_or_wins_the_pot_of_a_raffle(seal):
    hall = seal
    change_pot("major", growth="raffle")
    with refused("bad_input") as refusal:
        stock(hall, "B200", steps=[{"pot": "major", "step_cents": 75_00}])
    assert "Major grows only with its own game" in refusal.message
    assert "major" not in hall.manager.client.get("/ticket-types/new/").context["pots"]
    give_back(hall, "A100", 0, 92_00)
    with refused("bad_input"):
        in_session(hall, hall.paymaster, "event/", winning_ticket="113", pots=["major"])
    assert pot(hall) == 900_00


def test_a_jackpot_that_was_left_unticked_is_asked_about(hall):
    hall.manager.post("pots/", name="Major", growth="deals", won_by="draw", start_cents=900_00)
    steps = [{"pot": "major", "step_cents": 75_00}]
    stock(hall, ticket_count=600, prizes_cents=400_00, event="sell_out", steps=steps)
    hall.open()
    take(hall)
    give_back(hall, "A100", 0, 400_00)
    hall.paymaster.agrees = False
    with refused("confirmation_needed"):
        in_session(hall, hall.paymaster, "event/", winning_ticket="113")
    award = in_session(hall, hall.paymaster, "event/", winning_ticket="113", pots=["major"])
    assert award["each_cents"] == 975_00


def test_a_corrected_ball_holds_the_event_prize_that_it_puts_in_doubt(hall):
    def waits_for():
        return list(Hold.objects.filter(released_at=None).values_list("question", flat=True))

    stock(hall, "4471", **SEAL, event="balls")
    hall.open()
    take(hall, "4471")
    games = {game["name"]: game["id"] for game in hall.caller.get(hall.at("games/"))}
    hall.runner.post(at_deal(hall, "game/", "4471"), game_id=games["Page 1"])
    hall.start("Page 1")
    hall.call("5 20 33")
    event = {"session_id": hall.session["id"], "balls": [20, 5]}
    [slip] = hall.paymaster.post(at_deal(hall, "event/", "4471"), **event)["slips"]
    hall.correct(33, 34)
    assert waits_for() == []
    hall.correct(5, action="remove")
    [question] = waits_for()
    assert "As corrected, Page 1 has not called B-5." in question
    hall.manager.post(f"prizes/{slip}/holds/review/", reason="The ball was in the tray.")
    hall.correct(34, 5)
    [question] = waits_for()
    assert "It was won on I-20, call 2. As corrected, its ticket is complete on B-5" in question
