"""These rules say why the host cannot take a step yet, and what to do about it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from core.errors import Refusal
from core.words import listed
from games.rules.record import BALLS
from links.halls import HOST
from links.play.messages import MOST_CORRECTIONS, HallLine, Notice, Report
from links.play.rules.host import has_caught_up
from links.play.rules.restoring import has_a_bingo_to_retake
from links.play.rules.results import calls_in, pays_alike, result_due

OR_LEAVE_OUT = "Wait, or have a manager leave {it} out."
AT_THE_COUNT = "That was the last call for the link's pot."
RETAKE = "The link has a bingo from this hall on this call. Take it again."
ASK_HERE = "Ask this room first."
OR_GO_ON = "Wait, or have a manager go on without {it}."


@dataclass(frozen=True)
class Obstacle:
    code: str
    reason: str
    advice: str = ""  # For the host's staff.

    @property
    def words(self) -> str:
        return f"{self.reason} {self.advice}".strip()


def refuse_for(obstacle: Obstacle | None) -> None:
    if obstacle:
        raise Refusal(obstacle.code, obstacle.words)


def _waiting(
    code: str, halls: Iterable[HallLine], words: str, advice: str, at_the_host: str = ""
) -> Obstacle | None:
    """Word a wait for these halls, if there are any. `words` has a place for their names."""
    if not (waited_for := list(halls)):
        return None
    names = listed([hall.name for hall in waited_for])
    if any(hall.number == HOST for hall in waited_for):
        return Obstacle(code, words.format(names), at_the_host)
    return Obstacle(code, words.format(names), advice.format(it="them" if waited_for[1:] else "it"))


def _lost(notice: Notice) -> Obstacle | None:
    lost = (hall for hall in notice.halls if hall.in_play and hall.lost)
    advice = OR_GO_ON if notice.log else OR_LEAVE_OUT
    return _waiting("link_hall_lost", lost, "The link to {} is down.", advice)


def _in_doubt(notice: Notice, *, heard_from: bool = False) -> Obstacle | None:
    halls = [hall for hall in notice.halls if hall.holds_up_a_ruling]
    there = (hall for hall in halls if not hall.lost)
    away = (hall for hall in halls if hall.lost and not heard_from)
    return _waiting(
        "link_in_doubt", there, "A manager must first apply the new ruling at {}.", OR_GO_ON
    ) or _waiting("link_hall_lost", away, "The link to {} is down.", OR_GO_ON)


def _unanswered(notice: Notice) -> Obstacle | None:
    waiting = notice.stop.waiting if notice.stop else ()
    halls = [hall for hall in notice.halls if hall.number in waiting]
    if any(hall.lost for hall in halls):
        return _lost(notice)
    why = "There is a shout." if notice.stop and notice.stop.halls else AT_THE_COUNT
    words = why + " Waiting to hear from {}."
    own = "Close on this room's bingo, or say that there is none."
    return _waiting("link_stopped", halls, words, OR_GO_ON, at_the_host=own)


def to_locking(notice: Notice) -> Obstacle | None:
    if notice.phase == "selling":
        return Obstacle("not_in_play", "Start the game first.")
    if notice.phase != "closing":
        return Obstacle("link_locked", "The link's prizes have been locked already.")
    late = (hall for hall in notice.halls if hall.standing == "in" and not hall.ready)
    return _waiting("link_not_ready", late, "The game has yet to start at {}.", OR_LEAVE_OUT)


def to_showing(notice: Notice) -> Obstacle | None:
    """Say why no ball can go on show. One can while the halls are still taking the last."""
    if not notice.locked:
        return Obstacle("link_not_locked", "Lock the link's prizes before the first ball.")
    if notice.stop:
        closing = Obstacle("link_stopped", "There is a bingo.", "Close the link's prizes first.")
        return to_closing(notice) or closing
    playing = [hall for hall in notice.halls if hall.in_play]
    if calls_in(notice.log) == len(BALLS):
        words = "All 75 numbers have been called, and there is no bingo yet at {}."
        advice = "Have {it} ask the room again, or have a manager go on without {it}."
        return _waiting("no_balls_left", playing, words, advice, "Ask the room again.")
    paused = (hall for hall in playing if hall.paused)
    return (
        _lost(notice)
        or _waiting("link_paused", paused, "Play is paused at {}.", OR_GO_ON)
        or _in_doubt(notice, heard_from=True)
    )


def _behind(notice: Notice, reports: Mapping[int, Report]) -> Obstacle | None:
    playing = (hall for hall in notice.halls if hall.in_play)
    behind = [hall for hall in playing if not has_caught_up(notice, reports[hall.number])]
    asking = (hall for hall in behind if reports[hall.number].asking)
    return _waiting(
        "link_catching_up", asking, "The caller is asking for bingos at {}.", OR_GO_ON, ASK_HERE
    ) or _waiting("link_behind", behind, "The last ball has yet to show at {}.", OR_GO_ON)


def to_calling(notice: Notice, reports: Mapping[int, Report]) -> Obstacle | None:
    if has_a_bingo_to_retake(notice, reports[HOST], HOST):
        return Obstacle("bingo_was_good", RETAKE)
    return to_showing(notice) or _behind(notice, reports)


def to_correcting(notice: Notice) -> Obstacle | None:
    if sum(not isinstance(line, int) for line in notice.log) >= MOST_CORRECTIONS:
        reason = f"A linked game takes at most {MOST_CORRECTIONS} corrections."
        return Obstacle("too_many_corrections", reason, "Have a manager abandon it.")
    return None


def to_closing(notice: Notice) -> Obstacle | None:
    if obstacle := _unanswered(notice):
        return obstacle
    if notice.result:
        return Obstacle("link_closed", "The link's prizes have been closed already.")
    if not result_due(notice):
        return Obstacle("no_winner", "No hall has closed on a bingo.")
    return _in_doubt(notice)


def to_ruling(notice: Notice, reports: Mapping[int, Report]) -> Obstacle | None:
    if notice.result and (obstacle := _in_doubt(notice)):
        return obstacle
    if notice.result is None or pays_alike(result_due(notice), notice.result):
        return Obstacle("no_new_ruling", "The link's prizes stand as they are.")
    # A hall whose part was reopened may yet find the earliest bingo among the balls that it missed.
    return _unanswered(notice) or _behind(notice, reports)


def can_go_on_without(notice: Notice, hall: HallLine) -> bool:
    """Tell whether the host's manager has any reason to stop waiting for this hall."""
    if hall.number == HOST or hall.standing != "in" or notice.phase == "abandoned":
        return False
    return not notice.log or hall.playing or hall.holds_up_a_ruling
