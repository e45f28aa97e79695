import pytest

from games.prizes import Moment, SharePrize, SuperBallPrize, read_prize
from games.prizes.bonuses import Bonus, BonusPlan, bonus_on
from hall.house_rules import HouseRules
from verification.prizes.rules.shares import Winner, portions, shares_by_level


def tiers(*pairs, rest=200_00):
    listed = [{"within_calls": calls, "amount_cents": cents} for calls, cents in pairs]
    return read_prize({"kind": "tiers", "tiers": listed, "amount_cents": rest})


JACKPOT = tiers((55, 500_00), (50, 1_000_00))


def test_tiers_pay_by_call_in_whatever_order_they_are_listed():
    paid = [JACKPOT.paid_at(Moment(call)) for call in (0, 50, 51, 55, 56, 75)]
    assert paid == [1_000_00, 1_000_00, 500_00, 500_00, 200_00, 200_00]
    assert JACKPOT.words() == "$1,000 within 50 calls, $500 within 55 calls, else $200"
    assert "On call 51 it wins $500" in JACKPOT.example()


def test_a_guarantee_or_a_lowering_drops_the_tiers_that_it_levels():
    assert JACKPOT.at_least(600_00).words() == "$1,000 within 50 calls, else $600"
    assert JACKPOT.at_most(400_00).words() == "$400 within 55 calls, else $200"
    assert JACKPOT.at_most(100_00).words() == "$100"


@pytest.mark.parametrize(
    ("prize", "fault"),
    [
        (tiers(), "Add a tier"),
        (tiers((50, 500_00), (50, 400_00)), "same call"),
        (tiers((50, 500_00), (55, 600_00)), "pays more"),
        (tiers((50, 100_00)), "pays more"),
        (SuperBallPrize(), "multiplied by"),
        (SharePrize(share_bp=80_00, amount_cents=50_00, most_cents=40_00), "below its least"),
    ],
)
def test_an_unsound_prize_says_why(prize, fault):
    assert fault in prize.unfinished("the prize")


def test_a_guarantee_lifts_the_most_of_a_share():
    prize = SharePrize(share_bp=80_00, most_cents=500_00).at_least(600_00)
    assert prize.worth(sales_cents=5_000_00, attendance=0) == 600_00


@pytest.mark.parametrize(("ball", "cents"), [("last", 126_00), ("first", 25_00), ("drawn", 140_00)])
def test_a_super_ball_keeps_to_its_limits(ball, cents):
    prize = SuperBallPrize(times_cents=2_00, ball=ball, amount_cents=25_00, most_cents=140_00)
    assert prize.paid_at(Moment(9, first_ball=3, last_ball=63, drawn_ball=75)) == cents
    assert prize.paid_at(Moment()) == 25_00
    assert prize.at_most(0).paid_at(Moment(9, 3, 63, 75)) == 0


def test_multipliers_do_not_compound():
    plans = [BonusPlan(balls=[5], times=2), BonusPlan(gold_balls=1, times=3)]
    assert [bonus_on(ball, plans, [5, 6]) for ball in (5, 6, None)] == [Bonus(3), Bonus(), Bonus()]
    assert plans[1].words([5]) == (
        "A winner whose face completes on the Gold Ball, B-5, gets 3 times the share."
    )


def test_a_player_with_two_faces_takes_one_share_at_the_better():
    winners = [Winner(1, "a", 200_00), Winner(1, "b", bonus=Bonus(3)), Winner(2, "c", 500_00)]
    counts = portions(winners, HouseRules(), one_each=False)
    assert shares_by_level(10_00, winners, counts, HouseRules()) == {1: [15_00], 2: [25_00]}
