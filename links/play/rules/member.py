"""These rules say what a member must do to come into line with a notice."""

from collections.abc import Collection
from datetime import datetime, timedelta

from links.play.messages import Log, Notice, Report
from links.play.rules.restoring import has_a_bingo_to_retake
from links.play.rules.results import balls_in

# Sessions that start further apart than this are taken for a matinee and an evening.
SAME_SESSION_WITHIN = timedelta(hours=3)
# A hall gives its game up only for one that cannot belong to the session before or after.
SURELY_SAME_WITHIN = timedelta(hours=1)


def game_to_join(
    notices: Collection[Notice], hall: int, starts_at: datetime, place: int, *, starting: bool
) -> Notice | None:
    """Choose among the host's games of the day that none here has joined. At Start, any will do.

    Failing that, it joins the game that has left it out, and so learns to sell no paper for it.
    """

    def is_open(notice: Notice) -> bool:
        line = notice.hall(hall)
        if notice.phase in ("over", "abandoned"):
            return False
        return line.standing == "in" if line else not notice.locked

    def gap(notice: Notice) -> timedelta:
        return abs(notice.starts_at - starts_at)

    def fits(notice: Notice) -> bool:
        return starting or (gap(notice) <= SAME_SESSION_WITHIN and notice.place == place)

    def has_left_it_out(notice: Notice) -> bool:
        line = notice.hall(hall)
        if notice.phase == "abandoned" and any(map(is_open, notices)):
            return False  # The host may have put another game in its place.
        left_out = line.standing == "left_out" if line else notice.locked
        return left_out and gap(notice) <= SURELY_SAME_WITHIN and notice.place == place

    fitting = [each for each in notices if is_open(each) and fits(each)]
    fitting = fitting or [each for each in notices if has_left_it_out(each)]
    return min(fitting, key=lambda each: (gap(each), each.number), default=None)


def is_out_of_date(notice: Notice, report: Report) -> bool:
    """Tell whether the host has lost what it told this hall, as after a restore from a backup."""
    lacks_balls = notice.log[: len(report.log)] != report.log and not report.parting
    return lacks_balls or notice.rulings < report.rulings


def is_put_out(notice: Notice, hall: int) -> bool:
    line = notice.hall(hall)
    return line.standing != "in" if line else notice.locked


def lines_to_take(notice: Notice, report: Report, hall: int, *, in_play: bool) -> Log:
    """Return the lines of the host's log that this hall takes now.

    A hall that is dealing with a shout takes no ball, so that its bingo keeps its call. One that
    has fallen behind takes them one at a time. One whose game is over needs only corrections, and
    the balls that come before them.
    """
    new = notice.log[len(report.log) :]
    balls = [place for place, line in enumerate(new) if isinstance(line, int)]
    if report.parting or not report.ready:
        return ()
    if not in_play and not report.playing:
        corrections = set(range(len(new))).difference(balls)
        return new[: max(corrections, default=-1) + 1]
    if not report.playing:
        return new
    holding = report.shouting or report.asking or report.paused or not in_play
    untaken = balls if holding or has_a_bingo_to_retake(notice, report, hall) else balls[1:]
    return new[: untaken[0]] if untaken else new


def must_ask(notice: Notice, report: Report, lines: Log, *, was_asking: bool) -> bool:
    """Tell whether the link must wait for the room's answer to the lines that it now takes.

    A room that fell behind has its chance on each ball. That includes the last, after which the
    host may already have stopped calling.
    """
    return bool(balls_in(lines)) and (was_asking or report.log + lines != notice.log)


def asks_little(held: Notice, heard: Notice, hall: int) -> bool:
    """Tell whether a notice asks this hall only to show things, among them at most one ball."""
    new = heard.log[len(held.log) :]
    plain = len(new) <= 1 and all(isinstance(line, int) for line in new)
    return plain and heard.log == held.log + new and _binding(heard, hall) == _binding(held, hall)


def _binding(notice: Notice, hall: int) -> object:
    """Return all else in a notice that can change this hall's game or its books."""
    line = notice.hall(hall)
    money = [(each.standing, each.sales_cents, each.parting, each.extras) for each in notice.halls]
    locked = (notice.pot, money) if notice.locked else None
    own = line and (line.standing, line.bingo)
    return notice.phase, notice.result, notice.rulings, notice.in_doubt, locked, own
