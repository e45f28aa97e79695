from datetime import UTC, datetime, timedelta

from floor.live.roster import MOST_LOSSES, LostScreen, Roster, Screens

START = datetime(2027, 3, 1, tzinfo=UTC)


def after(seconds):
    return START + timedelta(seconds=seconds)


def test_a_reload_is_not_a_loss_and_a_loss_is_not_kept_for_ever():
    roster = Roster()
    roster.report("web", 1, ["East"], START)
    roster.report("web", 0, [], after(1))
    assert roster.screens(after(2)) == Screens()
    assert roster.screens(after(6)) == Screens(lost=(LostScreen("East", START),))
    assert roster.screens(after(5 * 3600)) == Screens()


def test_the_screens_of_a_process_that_died_are_lost_unless_they_moved():
    roster = Roster()
    roster.report("dead", 2, ["East", "West"], START)
    roster.report("alive", 1, ["West"], after(9))
    assert roster.screens(after(11)) == Screens(1, ("West",), (LostScreen("East", START),))


def test_only_the_latest_losses_are_kept():
    roster = Roster()
    for number in range(MOST_LOSSES + 10):
        roster.saw(str(number), after(number))
    lost = roster.screens(after(3600)).lost
    assert (len(lost), lost[-1].name) == (MOST_LOSSES, "10")
