"""These rules carry the host's corrections to a hall that has finished alone, or is doing so.

Its record is the balls that it had from the host, and then those from its own blower.
"""

from games.rules.record import correction_fault, replay
from links.play.messages import Correction, Log, Notice, Report, entry_of
from links.play.rules.results import balls_in


def corrections_to_take(notice: Notice, report: Report, own: Log) -> tuple[Log, int]:
    """Return the lines to add to its own log, and how many of the host's it has then heeded."""
    log, heeded, mended = notice.log, report.corrected_to, own
    if log[: len(report.log)] != report.log:
        return (), heeded  # A host that was restored has since called other balls.
    for place, line in enumerate(log[report.lines_heeded :], start=report.lines_heeded):
        if isinstance(line, Correction):
            heeded, was = place + 1, _shared(log[:place], report)
            if was != _shared(log[:heeded], report):
                mended += _as_its_own(line, was, mended, report)
    return mended[len(own) :], heeded


def _shared(log: Log, report: Report) -> list[int]:
    """Return the balls that were called before the hall parted, as this log has mended them."""
    return replay(map(entry_of, log), balls_in(report.log), closed_after=len(report.log))


def _as_its_own(line: Correction, at_the_host: list[int], own: Log, report: Report) -> Log:
    shared = _shared(own, report)
    comes_last = line.action == "insert" and line.other not in at_the_host
    if correction_fault(shared, entry_of(line.but(other=None) if comes_last else line)):
        return ()  # The hall has made this correction itself.
    true_ball = line.ball if line.action == "insert" else line.other
    drawn_alone = replay(map(entry_of, own))[len(shared) :]
    # The true ball was left in this hall's blower. If it has come out since, that was no call.
    again = [Correction(action="remove", ball=ball) for ball in drawn_alone if ball == true_ball]
    if comes_last:
        line = line.but(other=next((ball for ball in drawn_alone if ball != true_ball), None))
    return (*again, line)
