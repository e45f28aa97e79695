"""These rules say what one hall's caller does next in a linked game, and what a manager can do."""

from collections.abc import Mapping
from dataclasses import dataclass

from core.words import listed
from links.halls import HOST
from links.play.messages import HallLine, Notice, Report
from links.play.rules import obstacles
from links.play.rules.obstacles import Obstacle
from links.play.rules.restoring import has_a_bingo_to_retake
from links.play.shapes import Choice, Doing, Step

BEHIND = "This hall is behind the link. It takes the next ball each time that you ask."
NOT_OPENED = (
    "The host has no such game open for this hall. "
    "Wait, or have a manager skip it, so that its paper is refunded."
)


@dataclass(frozen=True)
class Position:
    """This is one hall's place in a linked game."""

    hall: int
    notice: Notice | None
    report: Report
    reports: Mapping[int, Report]  # Every hall's at the host, and none at a member.
    connected: bool
    in_play: bool  # Its own game is.
    checking: bool  # A bingo is waiting in its own room.
    host_is_silent: bool  # The host is connected, but has called nothing for a long time.

    @property
    def is_behind(self) -> bool:
        return self.report.replaying or bool(self.notice and self.notice.log != self.report.log)

    @property
    def stop_to_answer(self) -> int | None:
        """Return the stop's number, once this hall has shown every ball that it concerns."""
        stop = self.notice.stop if self.notice and not self.is_behind else None
        return stop.number if stop and self.report.playing and not self.report.parting else None


def to_claiming(notice: Notice | None, report: Report) -> Obstacle | None:
    if report.parting:
        return None
    if not report.playing:
        return Obstacle("no_sales", "Nothing was sold for this game here, so it has no bingo.")
    if not (notice and report.log):
        return Obstacle("ball_due", "No ball has been called yet.")
    return None


def next_step(at: Position) -> tuple[Step, str]:
    notice, report = at.notice, at.report
    if report.parting and not report.replaying:
        words = "This hall is finishing alone, with its own blower. Leave out the balls called."
        return ("own", words) if at.in_play else ("over", "")
    if notice is None:
        return "wait", NOT_OPENED
    if not report.ready:
        closing = notice.phase != "selling"
        return "own", "The host has closed sales. Start the game now." if closing else ""
    if at.checking or (report.playing and not at.in_play):
        return "own", ""
    if has_a_bingo_to_retake(notice, report, at.hall):
        return "own", obstacles.RETAKE
    if report.shouting:
        return "no_bingo", "If no one else here has a bingo, say so, and the link plays on."
    if notice.stop and at.stop_to_answer not in (None, report.answered):
        names = [hall.name for hall in notice.halls if hall.number in notice.stop.halls]
        why = f"There is a shout at {listed(names)}." if names else obstacles.AT_THE_COUNT
        return "no_bingo", f"{why} Ask for bingos here."
    if report.asking:
        return "own", BEHIND if at.is_behind else ""
    return _hosts_step(at, notice) if at.hall == HOST else _members_step(at, notice)


def _hosts_step(at: Position, notice: Notice) -> tuple[Step, str]:
    if notice.phase in ("over", "abandoned"):
        return "over", _about_doubt(at, notice)
    if not notice.locked:
        obstacle = obstacles.to_locking(notice)
        return ("wait", obstacle.words) if obstacle else ("lock", "Every hall is ready.")
    if notice.stop and not obstacles.to_closing(notice):
        return "close_link", "Every hall has answered. Close the link's prizes."
    obstacle = obstacles.to_calling(notice, at.reports)
    # Every ball leaves the halls behind for a moment, and the console must not flicker.
    if obstacle and obstacle.code != "link_behind":
        return "wait", obstacle.words
    calling_on = "" if at.report.playing else "Call on for the halls that have had no bingo."
    return "own", _about_doubt(at, notice) or calling_on


def _about_doubt(at: Position, notice: Notice) -> str:
    if not notice.in_doubt:
        return ""
    obstacle = obstacles.to_ruling(notice, at.reports) if at.hall == HOST else None
    advice = obstacle.words if obstacle else "The host's manager must apply a new ruling."
    return f"The link's prizes are in doubt, and their slips are held. {advice}"


def _members_step(at: Position, notice: Notice) -> tuple[Step, str]:
    if not at.in_play and notice.result and not notice.in_doubt:
        return "over", ""
    if not at.connected:
        way_out = "finish alone" if at.report.log else "give the game up"
        return "wait", f"The link to the host is down. Wait, or have a manager {way_out}."
    if not at.in_play:
        waiting = "Slips are held until the host closes the link's prizes."
        return ("over", _about_doubt(at, notice)) if notice.result else ("wait", waiting)
    if not notice.locked:
        return "wait", "Waiting for the host to lock the link's prizes."
    obstacle = obstacles.to_showing(notice)
    if obstacle is None:
        return "wait", "The host calls the balls."
    return "wait", obstacle.reason


def to_finishing_alone(at: Position) -> Obstacle | None:
    notice, report = at.notice, at.report
    if at.hall == HOST:
        return Obstacle("link_host", "This hall is the host. Go on without the others instead.")
    if report.parting:
        return Obstacle("link_parted", "This hall has already left the link's game.")
    if not (notice and report.log):
        return Obstacle("link_no_balls", "No ball has been called. Give the game up, and refund.")
    if notice.result and not (at.in_play or report.playing or notice.in_doubt):
        return Obstacle("not_in_play", "The game is over here, and its prizes are closed.")
    if at.connected and not at.host_is_silent:
        return Obstacle("link_is_up", "The link is working. Ask the host to go on without you.")
    return None


def to_giving_up(at: Position) -> Obstacle | None:
    if at.report.parting or not (at.in_play or at.report.playing):
        return Obstacle("not_in_play", "The game is already over, or has left the link.")
    if at.report.log:
        return Obstacle("link_has_balls", "Balls have been called. Finish alone, or abandon it.")
    return None


def choices(at: Position) -> list[Choice]:
    notice, found = at.notice, list[Choice]()
    if not to_finishing_alone(at):
        found.append("finish_alone")
    if not (at.connected or to_giving_up(at)):
        found.append("give_up")
    if at.hall == HOST and notice and not obstacles.to_ruling(notice, at.reports):
        found.append("apply_ruling")
    return found


def doing(notice: Notice, hall: HallLine, report: Report | None) -> Doing:
    """Say what a hall is doing. Only the host has its report."""
    stop = notice.stop
    if hall.standing != "in":
        return hall.standing
    if not notice.locked:
        return "ready" if hall.ready else "selling" if hall.joined else "not_joined"
    if hall.holds_up_a_ruling:
        return "in_doubt"
    if not hall.playing:
        return "had_bingo" if hall.bingo else "done"
    if stop and hall.number not in stop.waiting:
        return "no_bingo"
    if stop:
        shouting = report.shouting if report else hall.number in stop.halls
        return "shouting" if shouting else "to_answer"
    return "behind" if report and (report.replaying or report.log != notice.log) else "playing"
