from hypothesis import given
from hypothesis import strategies as st

from games.rules.record import BALLS, Calling, Entry, correction_fault, replay


def calls(*balls):
    return [Entry("call", ball) for ball in balls]


@given(st.permutations(BALLS), st.integers(0, 75), st.integers(1, 20))
def test_a_record_holds_each_number_once_and_only_grows(order, length, wild_ball):
    record = Calling(wild_ball).record(order[:length])
    assert len(set(record.calls)) == len(record.calls)
    assert set(record.calls) == {*order[:length], *record.wilds}
    assert Calling(wild_ball).record(order).calls[: len(record.calls)] == record.calls


def test_corrections_keep_their_place():
    log = [*calls(1, 2, 3), Entry("replace", 2, 9), Entry("insert", 7, 1), Entry("remove", 3)]
    assert replay(log) == [7, 1, 9]


def test_an_earlier_turn_is_seen_with_later_corrections():
    log = [*calls(1, 2, 3, 4), Entry("insert", 7, 2), Entry("replace", 1, 9), Entry("insert", 8)]
    assert replay(log, through_turn=2) == [9, 7, 2]


def test_a_correction_names_real_balls():
    assert (
        correction_fault([1, 2], Entry("replace", 3, 4)) == "B-3 has not been drawn in this game."
    )
    assert "B-2 has already" in correction_fault([1, 2], Entry("replace", 1, 2))
    assert "B-2 has already" in correction_fault([1, 2], Entry("insert", 2))
    assert correction_fault([1, 2], Entry("replace", 1)) == "Say which ball it really was."
    assert correction_fault([1, 2], Entry("remove", 2)) is None
