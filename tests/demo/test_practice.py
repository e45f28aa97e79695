import re
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from demo.practice import opening
from demo.robots import crowd
from games.models import CallEntry, Game
from hall.details.selectors.hall import the_hall
from sales.cash.models.drawers import Drawer
from sessions.models import BingoSession, Slot
from sessions.selectors.schedule import business_date_now
from sessions.selectors.sessions import open_sessions
from tests.demo.conftest import Practice, small_practice_hall
from tests.support.hall import refused
from verification.prizes.models.prizes import Prize


def balls():
    return CallEntry.objects.count()


def closed():
    return BingoSession.objects.filter(status="closed")


def test_it_opens_with_a_past_and_a_session_for_today(db, clock, monkeypatch):
    monkeypatch.setattr(opening, "PAST_WITHIN", (600, 600))
    small_practice_hall("page-3")

    opening.get_ready(None)

    assert [each.name for each in closed()] == ["Evening", "Late Night"]
    assert all(each.closed_at < timezone.now() for each in closed())
    [session] = open_sessions()
    assert (session.name, session.business_date) == ("Matinee", business_date_now())
    assert session.sales.count() == opening.EARLY_BIRDS


@pytest.mark.parametrize(("hour", "name"), [(3, "Late Night"), (20, "Evening")])
def test_restarted_days_later_it_has_a_session_for_that_hour(practice, clock, hour, name):
    practice.run_until(balls)
    practice.manager.post("pause/", reason="A break")
    [left] = open_sessions()
    later = timezone.now().astimezone(the_hall().zone) + timedelta(days=40)
    clock.move_to(later.replace(hour=hour).timestamp())

    opening.get_ready(None)

    [session] = open_sessions()
    assert (session.name, session.business_date) == (name, business_date_now())
    assert list(closed()) == [left]
    before = balls()
    practice.run_until(lambda: balls() > before)


def test_a_session_closed_by_hand_is_followed_even_beyond_next_week(practice):
    practice.manager.put("practice/robots/", pace="off")
    Slot.objects.exclude(session_type__code="matinee").delete()
    for _ in range(9):
        practice.run()
        [session] = open_sessions()
        practice.manager.post(f"sessions/{session.id}/end/", reason="Practising.")

    assert session.business_date == business_date_now() + timedelta(days=8)
    assert balls() == 0


def test_the_robot_caller_gives_way_to_a_person_and_comes_back(practice):
    practice.run_until(balls)
    before = balls()

    practice.run(5, seconds=60, at=[(practice.caller, "console")])
    assert balls() == before

    practice.cue(practice.caller, "console", leaving=True)
    practice.run(seconds=6)
    assert balls() == before + 1


def test_the_pace_follows_the_panel_and_slackens_when_nobody_looks(practice):
    practice.shift.crew.regulars.count = 0
    practice.run_until(balls)

    def balls_in_eight_seconds(pace, at):
        practice.manager.put("practice/robots/", pace=pace)
        before = balls()
        practice.run(8, at=at)
        return balls() - before

    watching = [(practice.manager, "office")]
    assert balls_in_eight_seconds("on", at=[]) == 0
    assert balls_in_eight_seconds("on", at=watching) == 2
    assert balls_in_eight_seconds("fast", at=watching) == 8
    assert balls_in_eight_seconds("off", at=watching) == 0


def test_a_learner_calls_a_game_from_the_cues_alone(practice, monkeypatch):
    monkeypatch.setattr(crowd, "FALSE_CHANCE", 0)
    caller = practice.caller
    practice.run(8, at=[(caller, "console")])
    game = Game.objects.get()
    indicator = practice.cue(caller, "console")["ball"]
    caller.post(f"sessions/{game.session_id}/indicator/", pot="loonie", ball=indicator)
    state = caller.post(f"games/{game.id}/start/")

    while (cue := practice.cue(caller, "console"))["kind"] != "shout":
        number = len(state["calls"]) + 1
        state = caller.post(f"games/{game.id}/balls/", ball=cue["ball"], call_number=number)
    face, receipt = re.findall(r"\d+", cue["items"][0])
    caller.post(
        f"games/{game.id}/claims/", card={"face_number": int(face)}, proof={"receipts": [receipt]}
    )

    assert game.parts.first().claims.get().status == "valid"
    after = practice.cue(caller, "console")
    assert after["kind"] == "plain" or cue["items"][0] not in after["items"]


def test_somebody_calling_through_the_api_is_left_to_it(practice):
    practice.run_until(balls)
    game = Game.objects.get()
    ball = min(set(range(1, 76)) - set(game.drawn))
    practice.caller.post(f"games/{game.id}/balls/", ball=ball, call_number=2)

    practice.run(3, seconds=9, at=[(practice.manager, "office")])

    assert balls() == 2


def test_a_cashier_gets_a_float_customers_and_a_word_on_each_sale(practice):
    cashier = practice.cashier
    practice.run(at=[(cashier, "till")])
    first = practice.cue(cashier, "till")
    [session], order = open_sessions(), practice.shift.customers[cashier.staff.id][1]
    assert Drawer.objects.get(staff=cashier.staff).moves_in.get().amount_cents == 200_00
    sales = f"sessions/{session.id}/sales/"
    card = {"card_cents": order.card_cents, "card_reference": "4101"}

    cashier.post(
        sales, items=order.items, packages=order.packages, total_cents=order.total_cents, **card
    )
    second = practice.cue(cashier, "till")
    assert second["note"].endswith("was right.")
    assert second["items"] != first["items"]

    wrong = cashier.post(sales, items={"6-on-regular-book": 9}, total_cents=72_00)
    assert "was not the order" in practice.cue(cashier, "till")["note"]
    cashier.post(f"receipts/{wrong['number']}/void/", reason="Wrong key.")
    assert practice.cue(cashier, "till")["note"] == f"Receipt {wrong['number']} is voided."


def test_the_prizes_and_the_close_are_left_to_the_people_who_are_there(practice, monkeypatch):
    monkeypatch.setattr("demo.practice.shift.PRIZES_LEFT_WAITING", 0)
    practice.shift.crew.regulars.count = 0  # A device's win waits for nobody.
    people = [(practice.paymaster, "payouts"), (practice.manager, "office")]
    practice.run_until(Game.objects.filter(status="finished").exists, at=people)
    practice.run(3, seconds=60, at=people)

    assert set(Prize.objects.values_list("status", flat=True)) == {"owed"}
    assert practice.cue(*people[0])["heading"].startswith("A winner brings slip")
    assert [each.staff.username for each in Drawer.objects.filter(closed_at=None)] == ["paymaster"]
    assert not closed().exists()

    practice.run(2, seconds=100)
    assert set(Prize.objects.values_list("status", flat=True)) == {"paid"}
    assert not closed().get().drawers.filter(closed_at=None).exists()
    assert [each.name for each in open_sessions()] == ["Budget"]


def test_a_real_hall_has_no_panel_and_no_robots(hall):
    hall.open()

    with refused("not_practice"):
        hall.cashier.post("practice/panel/", station="till")
    with refused("not_practice"):
        hall.manager.put("practice/robots/", pace="fast")
    assert "practice-panel" not in hall.cashier.client.get("/till/").text


def test_a_practice_hall_keeps_its_sample(practice):
    with pytest.raises(CommandError, match="holds a practice hall"):
        call_command("init", "--sample", "ontario")
    with pytest.raises(CommandError, match="--fresh --sample alberta"):
        call_command("simulate", "--sample", "alberta")


def test_in_alberta_the_checker_waits_for_the_close(db, clock):
    small_practice_hall("page-1", sample="alberta")
    practice = Practice(clock)
    practice.run_until(balls)
    game = CallEntry.objects.get().game
    while (cue := practice.cue(practice.caller, "console"))["kind"] != "shout":
        practice.caller.post(f"games/{game.id}/balls/", ball=cue["ball"], call_number=balls() + 1)
    for _ in range(9):
        if practice.cue(practice.caller, "console")["kind"] == "shout":
            practice.caller.post(f"games/{game.id}/claims/")

    cue = practice.cue(practice.caller, "console")
    assert (cue["items"], cue["note"]) == ([], "Faces are read after the close.")
