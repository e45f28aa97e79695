from threading import local

from turbo import loops
from turbo.selectors import switched_on


def test_a_restart_draws_no_ball_and_waits_for_staff(hall, turbo, ann, bob, monkeypatch):
    turbo.buy(ann), turbo.buy(bob)
    monkeypatch.setattr(loops, "_this_run", local())
    assert loops.turbo_clock() is None
    turbo.start()
    hall.wait(5)
    loops.turbo_clock()
    assert len(calls := turbo.live["calls"]) == 1

    monkeypatch.setattr(loops, "_this_run", local())
    for seconds in (5, 10):
        hall.wait(seconds)
        loops.turbo_clock()
    assert (turbo.live["calls"], switched_on().due_at) == (calls, None)

    turbo.start()
    hall.wait(5)
    loops.turbo_clock()
    assert turbo.live["calls"][:-1] == calls
