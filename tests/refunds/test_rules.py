from hypothesis import given, settings
from hypothesis import strategies as st

from refunds.rules import Money, refund_value, repay


def test_the_guides_table():
    def column(price):
        return [refund_value(price, pages=6, unplayed=left) for left in range(6, -1, -1)]

    assert column(8_00) == [8_00, 6_65, 5_35, 4_00, 2_65, 1_35, 0]
    assert column(12_00) == [12_00, 10_00, 8_00, 6_00, 4_00, 2_00, 0]


@settings(max_examples=60)
@given(st.integers(0, 2000), st.integers(1, 20))
def test_playing_a_page_never_raises_the_value_or_passes_the_price(price, pages):
    values = [refund_value(price, pages=pages, unplayed=left) for left in range(pages + 1)]
    assert values == sorted(values)
    assert (values[0], values[-1]) == (0, price)


def test_cash_goes_back_last_and_never_more_than_came_in():
    assert repay(10_02, left=Money(cash_cents=9_00, card_cents=6_00)) == Money(4_00, 6_00)
    assert repay(1_03, left=Money(cash_cents=1_00)) == Money(1_00)
