"""These helpers write what the host and a member both keep: the log, the books and the messages."""

from core import clock
from core.prepared import update
from floor.calling.services.balls import mend_record, notice_correction, record_ball
from games.models import Game
from links.books.services.games import settle
from links.play.messages import Log, Notice, Report, entry_of
from links.play.models import LinkedGame
from verification.claims.selectors.game_in_play import GameInPlay


def take_lines(game: Game, lines: Log, *, by_software: bool, late: bool) -> None:
    """Add another hall's lines to this game's log, with all that a ball or a correction brings.

    Balls that a restore had lost are `late`, so the paymaster is asked whether a win was paid.
    """
    for line in lines:
        in_play = GameInPlay(game)
        if isinstance(line, int):
            record_ball(in_play, line, by_software=by_software, late=late)
        else:
            mend_record(in_play, entry_of(line))
            notice_correction(None, game, entry_of(line))


def with_books_kept(linked: LinkedGame, game: Game, notice: Notice, report: Report) -> Report:
    """Bring this hall's ledger, purses and holds into line, and report what that shows."""
    return report.but(extras=settle(link=linked.link, game=game, notice=notice, report=report))


def keep(linked: LinkedGame, notice: Notice | None, report: Report) -> None:
    """Store the game's two messages, as far as they have changed."""
    changes: dict[str, object] = {}
    if notice and notice != linked.notice:
        changes["stored_notice"] = notice.model_dump(mode="json")
        if notice.rulings != (linked.notice.rulings if linked.notice else 0):
            changes["result_at"] = clock.now()
    if report != linked.report:
        changes["stored_report"] = report.model_dump(mode="json")
    for name, value in changes.items():
        setattr(linked, name, value)
    if changes:
        update(linked, tuple(changes))
    linked.notice, linked.report = notice, report
