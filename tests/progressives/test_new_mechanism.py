"""A way of winning that is added as one class is offered, worded and played."""

import pytest

from progressives.rules.mechanisms.winning import WAYS_OF_WINNING, ByCount, Ruling, Wording
from tests.alberta.set_up import words


class LastNumber(ByCount):
    key = "wide_awake"
    title = "On the last number"
    meaning = "A bingo within the count, which completed on the call on which it was claimed."
    winning_bingo = "a bingo on the last number, within {count} calls"
    wording = Wording(
        posted="last number, in {count} calls",
        console="Last number, {count}",
        spoken="on the last number, in {count} calls or fewer",
        sheet="on the last number, in {count} calls",
        guide="on the last number, within {count} calls",
        deciding_call="the last",
    )

    def rule_in_time(self, *, count, completed_on, claimed_on):
        if completed_on < claimed_on:
            return Ruling("misses", "It was not complete on the last number.")
        return Ruling("wins", "It was complete on the last number.")


POT = {
    "name": "Quick",
    "won_by": "wide_awake",
    "base_count": 40,
    "after_win": "pot_only",
    "start_cents": 500_00,
    "places": {"parts": [{"part": "regular/lightning/1", "consolation_cents": 150_00}]},
}


@pytest.mark.parametrize(("claimed_on", "cents"), [(30, 500_00), (31, 150_00)])
def test_a_pot_is_played_for_in_a_new_way(hall, monkeypatch, claimed_on, cents):
    monkeypatch.setattr(WAYS_OF_WINNING, "by_key", dict(WAYS_OF_WINNING.by_key))
    WAYS_OF_WINNING.add(LastNumber)
    form = hall.manager.client.get("/pots/new/").text
    assert 'value="wide_awake"' in form
    assert 'data-when="won_by=within_count,on_count,wide_awake"' in form
    summary = hall.manager.post("pots/", **POT)["summary"]
    assert "It is won by a bingo on the last number, within 40 calls." in summary
    assert "last number, in <b>40</b> calls" in hall.manager.client.get("/pots/").text

    hall.open()
    hall.start("Lightning")
    assert hall.pot("Quick")["terms"] == "last number, in 40 calls"
    assert "on the last number, in 40 calls or fewer" in words(hall)
    hall.complete(1, 30)
    hall.call_on_to(claimed_on)
    hall.claim(1)

    assert [won["amount_cents"] for won in hall.close_part()["winnings"]] == [cents]
