"""These rules give the host's next notice, from its last one and what it now knows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from links.halls import HOST
from links.play.messages import MOST_FACES, Bingo, HallLine, Notice, Report, Result, Stop
from links.play.rules.restoring import knows_more
from links.play.rules.results import (
    balls_in,
    calls_in,
    mended_bingo,
    parting_from,
    pays_alike,
    rests_on_a_later_shout,
    result_due,
    won_on,
)


@dataclass(frozen=True)
class Peer:
    number: int
    name: str
    connected: bool = True
    revoked: bool = False


@dataclass(frozen=True)
class Known:
    """This is what the host knows. Its own room is among the halls, and its log is the link's."""

    halls: Sequence[Peer]
    reports: Mapping[int, Report]
    showing: int | None = None
    stopped: bool = False  # It can call no more, because its own game was given up.


def next_notice(last: Notice, known: Known) -> Notice:
    """Follow the reports. This takes no decision that is a caller's or a manager's."""
    reports, log = known.reports, known.reports[HOST].log
    notice = last.but(log=log, showing=known.showing)
    if balls_in(log) > balls_in(last.log):
        notice = notice.but(faces=())
    if notice.phase == "selling" and reports[HOST].ready:
        notice = notice.but(phase="closing")
    notice = notice.but(halls=_lines(notice, known))
    notice = _with_stop(notice, last, reports)
    if known.stopped and notice.phase not in ("over", "abandoned"):
        notice = _given_up(notice)
    return _with_doubt(_with_end(notice, reports), reports)


def changes_nothing(notice: Notice, number: int, report: Report) -> bool:
    """Tell whether a report, such as one that only answers a ball, leaves the notice as it is."""
    line = notice.hall(number)
    if line is None or notice.phase != "playing" or notice.stop or report.shouting:
        return False
    if notice.in_doubt:  # It may last only until this hall has caught up.
        return False
    return not knows_more(report, notice) and line_after(notice, line, report) == line


def _still_in(notice: Notice) -> list[HallLine]:
    return [hall for hall in notice.halls if hall.standing == "in"]


def _lines(notice: Notice, known: Known) -> tuple[HallLine, ...]:
    lines = []
    for peer in known.halls:
        line = notice.hall(peer.number)
        if line is None and (peer.revoked or notice.phase not in ("selling", "closing")):
            continue
        line = (line or HallLine(number=peer.number, name=peer.name)).but(lost=not peer.connected)
        if notice.result and notice.result.win_of(peer.number):
            line = line.but(named=True)
        if report := known.reports.get(peer.number):
            line = line_after(notice, line, report)
        # A revoked hall can never hear that it has won, so its bingo cannot count.
        if peer.revoked and line.standing == "in":
            stays = notice.result and not line.playing
            line = line.but(excused=True) if stays else _put_out(notice, line)
        lines.append(line)
    return tuple(lines)


def line_after(notice: Notice, line: HallLine, report: Report) -> HallLine:
    """Bring one hall's line up to its report."""
    if line.bingo and not report.bingo and report.shouts < line.shouts:
        return line  # It has been restored from a backup, and has yet to take that bingo again.
    line = line.but(joined=True, extras=report.extras)
    if line.standing == "in" and (report.parting or _has_strayed(notice, report)):
        line = _put_out(notice, line)
    if line.standing != "in":
        bingo = _kept_bingo(notice, line, report)
        return line.but(parting=report.parting or line.parting, bingo=bingo)
    unheard = any(not isinstance(each, int) for each in notice.log[len(report.log) :])
    in_doubt = report.in_doubt or (unheard and report.shouts > 0)
    return line.but(
        sales_cents=line.sales_cents if notice.locked else report.sales_cents,
        ready=report.ready,
        playing=report.playing,
        paused=report.paused,
        shouts=report.shouts,
        bingo=mended_bingo(notice, report),
        in_doubt=in_doubt,
        excused=line.excused and in_doubt,
    )


def _kept_bingo(notice: Notice, line: HallLine, report: Report) -> Bingo | None:
    """Return a parted hall's bingo as it is now judged, if the host heard it shouted in time.

    It counts only for prizes that were closed before the loss.
    """
    closed_first = line.bingo or (report.parting and not report.parting.main_open)
    in_time = report.bingo and report.bingo.shout <= line.shouts
    return mended_bingo(notice, report) if closed_first and in_time else None


def _has_strayed(notice: Notice, report: Report) -> bool:
    """Tell whether a hall has shown other balls than those of a host that was restored."""
    return report.log[: len(notice.log)] != notice.log[: len(report.log)]


def _put_out(notice: Notice, line: HallLine) -> HallLine:
    return line.but(
        standing="dropped" if notice.log else "left_out",
        parting=parting_from(notice, notice.log, alone=True),
        bingo=line.bingo if notice.result else None,
        in_doubt=False,
        paused=False,
    )


def _with_stop(notice: Notice, last: Notice, reports: Mapping[int, Report]) -> Notice:
    """Begin a stop, gather its answers and faces, and end it when play can go on."""
    if not notice.locked:
        return notice
    heard = [(hall, reports[hall.number]) for hall in _still_in(notice) if hall.number in reports]
    # A hall that was cut off may have been reopened, and closed again, since it was last heard.
    had_one = {(hall.number, hall.shouts) for hall in last.halls if hall.bingo and notice.result}
    shouted = [
        hall.number
        for hall, report in heard
        if (hall.playing and report.shouting)
        or (hall.bingo and (hall.number, hall.shouts) not in had_one)
    ]
    stop, stops = notice.stop, notice.stops
    if not (stop or shouted or _reaches_the_count(notice, last)):
        return notice
    # An answer that was given before a correction does not hold for the mended record.
    if stop is None or notice.log != last.log:
        answered = {report.answered for report in reports.values()}  # A restore loses count.
        stops = next(number for number in count(stops + 1) if number not in answered)
    halls = tuple(dict.fromkeys([*(stop.halls if stop else ()), *shouted]))
    waiting = tuple(
        hall.number
        for hall, report in heard
        if hall.playing and (report.shouting or report.answered != stops)
    )
    faces = [
        face.but(hall=hall.number)
        for hall, report in heard
        if hall.number in halls
        for face in report.faces
    ]
    # The newest face is last, and one that a hall has moved on from stays until the next ball.
    fresh = {face.hall for face in faces}
    kept = [face for face in notice.faces if face in faces or face.hall not in fresh]
    shown = (*kept, *(face for face in faces if face not in kept))[-MOST_FACES:]
    to_close = notice.result is None and any(hall.bingo for hall in notice.halls)
    stop = Stop(number=stops, halls=halls, waiting=waiting) if waiting or to_close else None
    return notice.but(stop=stop, stops=stops, faces=shown)


def _reaches_the_count(notice: Notice, last: Notice) -> bool:
    """Tell whether a ball or a correction has just made the last call for the pot."""
    if notice.result or notice.log == last.log or len(notice.log) < notice.pot_count:
        return False
    reached = calls_in(notice.log) == notice.pot_count
    return reached and notice.phase == "playing" and notice.pot_cents > 0


def _given_up(notice: Notice) -> Notice:
    """End the game early. A bingo that the host has heard of still wins."""
    ending = award(notice) if notice.result is None and result_due(notice) else notice
    halls = tuple(
        _put_out(notice, hall)
        if hall.standing == "in" and (hall.playing or not ending.result)
        else hall
        for hall in notice.halls
    )
    phase = "over" if ending.result else "abandoned"
    return ending.but(halls=halls, phase=phase, stop=None, showing=None)


def _with_end(notice: Notice, reports: Mapping[int, Report]) -> Notice:
    playing = [hall.number for hall in notice.halls if hall.in_play]
    if notice.phase == "playing" and notice.result and not playing:
        return notice.but(phase="over", showing=None)
    if notice.phase != "over" or not playing:
        return notice
    # A new ruling has reopened a part. If it is the host's, it calls on for every such hall.
    if HOST in playing:
        return notice.but(phase="playing")
    if any(hall.holds_up_a_ruling for hall in notice.halls):
        return notice
    # If not, a hall finishes with its own blower, once it has played all the balls that there are.
    spent = [number for number in playing if has_caught_up(notice, reports[number])]
    halls = (_put_out(notice, hall) if hall.number in spent else hall for hall in notice.halls)
    stop = notice.stop if len(spent) < len(playing) else None
    return notice.but(halls=tuple(halls), stop=stop)


def has_caught_up(notice: Notice, report: Report) -> bool:
    has_shown_all = report.log[: len(notice.log)] == notice.log
    return has_shown_all and not (report.shouting or report.asking)


def _may_be_matched(notice: Notice, due: Result, reports: Mapping[int, Report]) -> bool:
    """Tell whether the prizes now rest on a new bingo, which another hall may yet tie or beat."""
    has_moved = notice.in_doubt or due.call != won_on(notice)
    if not (has_moved and rests_on_a_later_shout(notice, due)):
        return False
    playing = (reports.get(hall.number) for hall in notice.halls if hall.in_play)
    return bool(notice.stop) or not all(each and has_caught_up(notice, each) for each in playing)


def _with_doubt(notice: Notice, reports: Mapping[int, Report]) -> Notice:
    if notice.result is None:
        return notice.but(in_doubt=False)
    due = result_due(notice)
    if any(hall.holds_up_a_ruling for hall in notice.halls) or not pays_alike(due, notice.result):
        return notice.but(in_doubt=True)
    if due and _may_be_matched(notice, due, reports):
        return notice.but(in_doubt=True)
    return notice.but(result=due, in_doubt=False)


def lock(notice: Notice) -> Notice:
    return notice.but(phase="playing")


def award(notice: Notice) -> Notice:
    """Close the link's prizes, or apply a new ruling to them."""
    return notice.but(result=result_due(notice), rulings=notice.rulings + 1)


def go_on_without(notice: Notice, number: int) -> Notice:
    """Stop waiting for a hall. One that has had its bingo keeps it."""
    halls = (
        (_put_out(notice, hall) if hall.playing or not notice.log else hall.but(excused=True))
        if hall.number == number
        else hall
        for hall in notice.halls
    )
    return notice.but(halls=tuple(halls))
