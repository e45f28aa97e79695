from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from accounting.statements.rules.ways import ByPercentage, Month, OntarioPooling
from ledger.accounts import Heading

POOLING = OntarioPooling(10_00, 55_00, 45_00, 13_00, 165_00, 78)


def amounts(way, sessions=(1,), **gains):
    month = Month(Counter({Heading(name): cents for name, cents in gains.items()}), 0, sessions)
    return {code: line.cents for code, line in way.divide(month).lines.items()}


def test_raffles_join_the_gaming_net_and_bear_the_fee_but_no_marketing():
    found = amounts(POOLING, bingo_sales=1_000_00, raffle_sales=1_000_00, raffle_prizes=-500_00)
    assert (found["marketing"], found["gaming_net"]) == (100_00, 1_400_00)
    assert found["fees"] == 165_00 + 15_60


def test_the_operators_payment_is_rounded_once():
    # 55% of 1¢ would round up and 45% of 1¢ down, but the 0.1¢ between them is nothing.
    assert amounts(POOLING, break_open_sales=1, non_gaming=1)["operator"] == 0


def test_running_costs_are_the_operators_in_a_pool_and_everyones_by_percentage():
    month = {"bingo_sales": 1_000_00, "running_costs": -100_00}
    assert amounts(POOLING, **month) == amounts(POOLING, bingo_sales=1_000_00)
    assert amounts(ByPercentage(50_00), **month)["charities"] == 450_00


def test_a_month_with_no_session_shows_nothing_for_the_charities():
    found = amounts(POOLING, sessions=(), non_gaming=100_00)
    assert (found["operator"], found["unshared"], found["charities"]) == (-45_00, 45_00, 0)
    assert amounts(ByPercentage(50_00), sessions=(), non_gaming=100_00)["charities"] == 0


@settings(max_examples=100, derandomize=True)
@given(
    gains=st.dictionaries(st.sampled_from(Heading), st.integers(-(10**7), 10**8)),
    short=st.integers(0, 10**4),
    sessions=st.lists(st.integers(0, 30), max_size=5),
)
def test_a_pooled_month_accounts_for_every_cent_of_its_net(gains, short, sessions):
    division = POOLING.divide(Month(Counter(gains), short, sessions))
    kept = sum(line.cents for code, line in division.lines.items() if code in ("loss", "unshared"))
    assert min(division.shares_cents, default=0) >= 0 and division.lines["hst"].cents >= 0
    assert sum(division.shares_cents) == division.lines["charities"].cents
    shared = sum(division.shares_cents) - short + sum(division.owed.values())
    assert shared + kept == sum(gains.values())
