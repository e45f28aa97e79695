"""These rules mend a game in which the host, or a member, has been restored from a backup."""

from collections.abc import Mapping

from links.halls import HOST
from links.play.messages import Log, Notice, Report
from links.play.rules.results import calls_in


def knows_more(report: Report, notice: Notice) -> bool:
    return len(report.log) > len(notice.log) or report.rulings > notice.rulings


def with_lost_result(notice: Notice, reports: Mapping[int, Report]) -> Notice:
    """Take back a result that the host has lost, so that the prizes are not closed twice."""
    latest = max(reports.values(), key=lambda report: report.rulings)
    if latest.rulings > notice.rulings:
        return notice.but(result=latest.result, rulings=latest.rulings)
    return notice


def lost_lines(notice: Notice, reports: Mapping[int, Report]) -> Log:
    """Return what a hall has shown and the host lacks, as far as any lost bingo of the host's."""
    own = reports[HOST]
    if own.shouting or own.replaying:
        return ()
    still_in = [hall.number for hall in notice.halls if hall.standing == "in"]
    logs = [report.log for hall, report in reports.items() if hall in still_in]
    longest = max((log for log in logs if log[: len(own.log)] == own.log), key=len, default=())
    for length in range(len(own.log), len(longest)):
        if has_a_bingo_to_retake(notice, own.but(log=longest[:length]), HOST):
            return longest[len(own.log) : length]
    return longest[len(own.log) :]


def call_of_lost_bingo(notice: Notice, report: Report, hall: int) -> int | None:
    """Return the call of a bingo that the link has from this hall, if the hall has lost it."""
    line, result = notice.hall(hall), notice.result
    if report.bingo:
        return None
    if line and line.bingo:
        return line.bingo.call if report.shouts < line.shouts else None
    if result and result.win_of(hall) and report.shouts < result.heard.get(hall, 0):
        return result.call
    return None


def has_a_bingo_to_retake(notice: Notice, report: Report, hall: int) -> bool:
    call = call_of_lost_bingo(notice, report, hall)
    return call is not None and calls_in(report.log) >= call
