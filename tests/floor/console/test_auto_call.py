import pytest
from django.utils import timezone

from core.errors import Refusal
from floor import loops
from floor.calling.selectors.auto_call import next_auto_turn
from floor.calling.services.auto_call import take_auto_turn
from floor.live import process
from floor.live.roster import Screens
from games.models import CallEntry


def restart_server():
    vars(loops._this_run).clear()


def begin(hall, game="Lightning", **rules):
    hall.set_rules(software_draw=True, **rules)
    hall.open()
    hall.start(game)
    restart_server()
    assert loops.auto_call() is None
    hall.caller.put(hall.in_game("auto-call/"), seconds=10)


def run_for(hall, seconds):
    """As the server runs the loop: again as soon as it asks."""
    while (wait := loops.auto_call()) is not None and wait <= seconds:
        hall.wait(wait)
        seconds -= wait


def test_it_keeps_its_pace(hall):
    begin(hall)
    run_for(hall, 35)
    times = [entry.at for entry in CallEntry.objects.filter(by_software=True, actor=None)]
    assert [(at - times[0]).total_seconds() for at in times] == [0, 10, 20]


def test_it_stops_at_a_count(hall):
    begin(hall, "Page 3")
    run_for(hall, 200)
    game = hall.game
    assert (len(game["calls"]), game["step"], game["auto_call_seconds"]) == (8, "ask", None)


def test_it_keeps_the_next_ball_on_show(hall):
    begin(hall, show_before_call=True)
    run_for(hall, 10)
    showing = hall.game["showing"]
    run_for(hall, 10)
    assert hall.game["calls"][1:] == [showing]


def shout_and_withdraw(hall):
    hall.caller.post(f"claims/{hall.caller.post(hall.in_game('claims/'))['id']}/withdraw/")


def pause_and_resume(hall):
    hall.caller.post("pause/", reason="A spill")
    hall.caller.delete("pause/")


def switch_off(hall):
    hall.caller.put(hall.in_game("auto-call/"), seconds=None)


@pytest.mark.parametrize("interrupt", [shout_and_withdraw, pause_and_resume, switch_off])
def test_a_turn_decided_just_before_an_interruption_calls_nothing(hall, interrupt):
    begin(hall)
    turn = next_auto_turn()
    interrupt(hall)
    with pytest.raises(Refusal, match="Auto-call has stopped"):
        take_auto_turn(actor=None, turn=turn)
    assert hall.game["calls"] == []


def test_two_processes_take_a_turn_once(hall):
    begin(hall)
    turn = next_auto_turn()
    take_auto_turn(actor=None, turn=turn)
    with pytest.raises(Refusal):
        take_auto_turn(actor=None, turn=turn)
    assert len(hall.game["calls"]) == 1


def test_it_lapses_after_even_a_quick_restart_until_it_is_set_again(hall):
    begin(hall)
    restart_server()
    run_for(hall, 60)
    assert (hall.game["calls"], hall.game["auto_call_seconds"]) == ([], None)
    hall.caller.put(hall.in_game("auto-call/"), seconds=10)
    run_for(hall, 10)
    assert len(hall.game["calls"]) == 1


def test_it_lapses_when_the_computer_has_slept(hall):
    begin(hall)
    hall.wait(600)
    run_for(hall, 60)
    assert (hall.game["calls"], hall.game["auto_call_seconds"]) == ([], None)


def test_it_lapses_when_the_last_console_is_lost_until_it_is_set_again(hall, monkeypatch):
    begin(hall)
    run_for(hall, 10)
    screens = Screens(console_lost_at=timezone.now())
    monkeypatch.setattr(process, "screens", lambda: screens)
    run_for(hall, 60)
    assert (len(hall.game["calls"]), hall.game["auto_call_seconds"]) == (1, None)
    hall.wait(1)
    hall.caller.put(hall.in_game("auto-call/"), seconds=10)
    run_for(hall, 10)
    assert len(hall.game["calls"]) == 2
