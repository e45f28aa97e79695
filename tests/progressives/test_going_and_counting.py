"""The pure rules of play-offs and counts, and the settings that are refused."""

from datetime import date

import pytest

from progressives.rules import money
from progressives.rules.example import worked_example
from progressives.rules.figures import misfits, restate
from progressives.rules.plan import PotPlan
from progressives.rules.play_offs import PlayOff, first_clash, latest_reached
from progressives.rules.state import Occasion
from tests.support.hall import refused

LAST_FRIDAY = {"session_type": "evening", "on": "weekday", "week": "last", "weekday": 4}
HALF = {"kind": "share", "share_bp": 50_00}
LUCKY = {"won_by": "lucky_number", "lucky_call": "indicator"}


def pot(**settings):
    return PotPlan(**{"code": "pot", "name": "Pot", "start_cents": 100_00} | settings)


@pytest.mark.parametrize(
    ("named", "days"),
    [
        (LAST_FRIDAY, [(1, 29), (2, 26), (3, 26)]),
        (LAST_FRIDAY | {"week": "first", "weekday": 0}, [(2, 1), (3, 1)]),
        ({"on": "day_of_month", "day_of_month": 30}, [(1, 30), (2, 28), (3, 30)]),
        ({"date": "2027-02-14"}, [(2, 14)]),
        ({"date": "2027-04-01"}, []),
    ],
)
def test_a_play_offs_dates(named, days):
    play_off = PlayOff(**{"session_type": "evening"} | named)
    found = play_off.dates(date(2027, 1, 5), date(2027, 3, 31))
    assert [(day.month, day.day) for day in found] == days


@pytest.mark.parametrize(
    ("day", "kind", "reached"),
    [(26, "matinee", None), (26, "evening", 26), (26, "late", 26), (27, "matinee", 26)],
)
def test_a_play_off_is_reached_by_its_own_session_and_those_after(day, kind, reached):
    found = latest_reached(
        [PlayOff(**LAST_FRIDAY)],
        since=date(2027, 3, 19),
        day=date(2027, 3, day),
        session_type=kind,
        order=["matinee", "evening", "late"],
    )
    assert (found and found.day) == reached


@pytest.mark.parametrize(
    ("other", "clashes"),
    [
        ({"date": "2027-12-31"}, True),
        ({"date": "2027-12-24"}, False),
        ({"on": "day_of_month", "day_of_month": 22}, True),  # Only in a February.
        ({"on": "day_of_month", "day_of_month": 21}, False),
        (LAST_FRIDAY | {"week": "fourth"}, True),
        (LAST_FRIDAY | {"weekday": 5}, False),
    ],
)
def test_play_offs_clash_if_they_can_fall_on_one_date_in_two_sessions(other, clashes):
    for session, expected in (("matinee", (1, 2) if clashes else None), ("evening", None)):
        both = [PlayOff(**LAST_FRIDAY), PlayOff(**other | {"session_type": session})]
        assert first_clash(both) == expected


def test_a_weekly_count_rises_once_for_each_week_that_was_played():
    plan = pot(count_moves="each_week", week_starts_on=2)  # From Wednesday.
    state, counts = money.new_pot(plan), []
    for day in (date(2027, 3, n) for n in (1, 2, 3, 9, 24)):
        counts.append(money.stake(plan, state, share_cents=0, on=Occasion(day)).count)
        state = money.go_unwon(plan, state, on=day).state
    assert counts == [50, 50, 51, 51, 52]


def test_a_hall_enters_the_sessions_that_its_pot_has_had_at_the_cap():
    plan = pot(cap_cents=500_00, must_go="session_at_cap", must_go_session=4)
    new, today = money.new_pot(plan), date(2027, 3, 1)
    for sessions, goes in ((2, False), (3, True)):
        state = restate(plan, new, balance_cents=500_00, capped_sessions=sessions).state
        assert money.must_go(plan, state, Occasion(today)) == goes
    assert restate(plan, state, balance_cents=400_00).state.sessions_at_cap == 0
    below = restate(plan, new, capped_sessions=1).state
    assert list(misfits(plan, new, below, today)) == ["capped_sessions"]


@pytest.mark.parametrize(("must_go", "outcome"), [(False, "misses"), (True, "wins")])
def test_a_sleeper_misses_a_last_number_pot_unless_it_must_go(must_go, outcome):
    late = {"must_go": must_go, "completed_on": 7, "claimed_on": 8}
    counted, lucky = pot(last_number=True).winning, pot(last_number=True, **LUCKY).winning
    assert counted.rule_on_count(count=50, **late).outcome == outcome
    assert lucky.rule_on_luck(lucky=7, has_ticket=False, **late).outcome == outcome


def test_the_worked_example_follows_a_pot_until_it_must_go():
    plan = pot(growth="step", step_cents=25_00, cap_cents=200_00, must_go="session_at_cap")
    assert worked_example(plan)[3:] == [
        "Session 3 plays for $150 in 50 calls.",
        "Session 5 plays for $200 in 50 calls, at its cap.",
        "Session 6 plays for $200, and it must go.",
    ]


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"must_go": "at_cap"}, "needs a cap"),
        ({"count_moves": "each_session_at_cap"}, "needs a cap"),
        ({"capped_consolation": HALF}, "needs a cap"),
        ({"cap_cents": 500_00, "capped_consolation": {"kind": "share"}}, "Give the share"),
        (
            {"cap_cents": 500_00, "capped_consolation": HALF | {"kind": "linked", "link": "north"}},
            "linked game's prize",
        ),
        ({"cap_cents": 500_00, "capped_consolation": HALF, **LUCKY}, "has a consolation"),
        ({"cap_cents": 500_00, "at_cap": "must_go", "must_go": "at_cap"}, "Choose one rule"),
        ({"play_offs": [LAST_FRIDAY], "session_types": ["budget"]}, "a session that plays"),
        ({"play_offs": [{"session_type": "evening"}]}, "needs a date"),
        ({"play_offs": [LAST_FRIDAY, LAST_FRIDAY | {"session_type": "budget"}]}, "once a day"),
        ({"more_products": ["bonanza"]}, "grows with sales"),
        ({"won_by": "draw", "play_offs": [LAST_FRIDAY]}, "on a bingo game"),
    ],
)
def test_settings_that_cannot_work_are_refused_with_the_reason(settings, reason):
    with pytest.raises(ValueError, match=reason):
        pot(**settings)


def test_pots_that_do_not_fit_the_hall_are_refused(hall):
    new = {"name": "New", "start_cents": 100_00}
    page, lines = "regular/page-1", ["regular/page-1/1", "regular/page-1/2"]
    for settings, reason in (
        ({"play_offs": [{"session_type": "evening", "date": "2020-01-01"}]}, "has passed"),
        ({"play_offs": [LAST_FRIDAY | {"session_type": "brunch"}]}, "no session type"),
        (LUCKY | {"places": {"games": [page], "skipped": lines}}, "on any part"),
        (LUCKY | {"play_offs": [LAST_FRIDAY], "places": {"games": [page]}}, "no MUST GO part"),
        ({"won_by": "draw", "places": {"parts": [{"part": lines[0]}]}}, "on no game"),
    ):
        with refused() as refusal:
            hall.manager.post("pots/", **new | settings)
        assert reason in refusal.message


def test_the_summary_and_the_forecast_know_a_play_off(hall):
    places = {"parts": [{"part": "regular/lightning/1"}]}
    settings = {"play_offs": [LAST_FRIDAY], "cap_cents": 100_00, "capped_consolation": HALF}
    made = hall.manager.post(
        "pots/", name="Monthly", start_cents=100_00, base_count=25, places=places, **settings
    )
    assert "the Evening session of the last Friday of each month" in " ".join(made["summary"])
    hall.open()
    [row] = hall.manager.get("reports/forecast/", pot="monthly", faces=10)["tables"][0]["rows"]
    assert row["remarks"] == "MUST GO on Mar 26."
