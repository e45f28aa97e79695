from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import money

cents = st.integers(0, 10**9)
winners = st.integers(1, 200)


@pytest.mark.parametrize(
    ("amount", "shown", "spoken"),
    [
        (0, "$0.00", "$0"),
        (5, "$0.05", "$0.05"),
        (16_70, "$16.70", "$16.70"),
        (1_000_00, "$1,000.00", "$1,000"),
        (-50, "-$0.50", "-$0.50"),
    ],
)
def test_amounts_in_words(amount, shown, spoken):
    assert (money.dollars(amount), money.spoken_dollars(amount)) == (shown, spoken)


def test_halves_go_up():
    assert [money.share_of(amount, 5000) for amount in (1, 2, 3, 5)] == [1, 1, 2, 3]
    assert [money.nearest_nickel(amount) for amount in range(11, 15)] == [10, 10, 15, 15]
    assert money.nearest_nickel(25, 2) == 15


@given(cents, st.integers(0, 10_000))
def test_a_share_is_the_nearest_cent(amount, rate_bp):
    error = money.share_of(amount, rate_bp) - Fraction(amount * rate_bp, 10_000)
    assert Fraction(-1, 2) < error <= Fraction(1, 2)


@given(cents, winners)
def test_a_nickel_is_rounded_once(amount, ways):
    share = money.nearest_nickel(amount, ways)
    assert share % 5 == 0
    assert Fraction(-5, 2) < share - Fraction(amount, ways) <= Fraction(5, 2)


@given(cents, winners, st.sampled_from([1, 5, 25, 100]))
def test_dividing_up_never_pays_less_nor_a_whole_step_more(amount, ways, step):
    share = money.divide_up(amount, ways, step)
    assert share % step == 0
    assert 0 <= share - Fraction(amount, ways) < step
