"""These services keep the host's notice, its own game and the link's books in step."""

from collections.abc import Callable, Mapping
from datetime import timedelta

from core import clock
from core.audit.models import AuditEntry
from core.commands import hurry, note
from floor.calling.services.games import give_up
from games.models import Game
from games.selectors.play import game_in_play, read_game
from hall.details.selectors.hall import the_hall
from links.books.selectors.pots import pot_of
from links.halls import HOST
from links.joining.models import Link
from links.play.messages import Notice, Report, game_number
from links.play.models import LinkedGame
from links.play.room import GIVEN_UP, read_room
from links.play.rules import host, restoring
from links.play.rules.obstacles import to_showing
from links.play.selectors import linked_game_numbered, place_of, reports_on
from links.play.services.records import keep, take_lines, with_books_kept
from links.wire.outbox import send
from links.wire.selectors import halls_of
from sessions.services.incidents import log_incident

RESTORE_MATTERS_FOR = timedelta(days=2)
GAMES_AN_HOUR = 4


def open_game(link: Link, game: Game) -> LinkedGame:
    """Number a game by its session's hour, so that a restored host reuses no lost game's number."""
    day, hour = game.session.business_date, game.session.starts_at.astimezone(the_hall().zone).hour
    first = hour * GAMES_AN_HOUR
    numbers = (game_number(day, each % 100) for each in range(first, first + 100))
    number = next(each for each in numbers if linked_game_numbered(link, each) is None)
    return LinkedGame.objects.create(link=link, game=game, number=number)


def _notice_so_far(linked: LinkedGame, game: Game) -> Notice:
    """Return the last notice. Until the prizes are locked, it follows the link's terms and pot."""
    link, session, last = linked.link, game.session, linked.notice
    if last and last.phase not in ("selling", "closing"):
        return last
    assert linked.number
    pot = pot_of(link)
    if last:
        return last.but(pot=pot, terms=link.terms if last.phase == "selling" else last.terms)
    return Notice(
        number=linked.number,
        business_date=session.business_date,
        starts_at=session.starts_at,
        place=place_of(game),
        terms=link.terms,
        province=session.jurisdiction.code,
        by_software=session.rules.software_draw,
        pot=pot,
    )


def lead(linked: LinkedGame, game: Game, decide: Callable[[Notice], Notice] | None = None) -> None:
    """Work out the next notice, with a decision of the staff's if there is one, and send it."""
    link, last, reports = linked.link, _notice_so_far(linked, game), reports_on(linked)
    own = read_room(game, HOST, linked.report, last)
    if _has_lost_something(last.but(log=own.log), reports):
        last = _take_back(game, last, reports | {HOST: own})
        own = read_room(game, HOST, own, last)
    if game.status == Game.Status.FINISHED and last.phase == "playing":
        game.showing = last.showing  # Its own close took down a ball that is still to be called.
    peers = [
        host.Peer(hall.number, hall.name, hall.connected or hall.number == HOST, not hall.active)
        for hall in halls_of(link.pk)
    ]
    showing, stopped = last.showing if own.replaying else game.showing, _cannot_call_on(game, last)

    def following(notice: Notice) -> Notice:
        return host.next_notice(notice, host.Known(peers, reports | {HOST: own}, showing, stopped))

    notice = following(last)
    if decide:
        notice = following(decide(notice))
    if (notice.locked or last.locked) and not _is_only_a_ball(linked, notice, own):
        own = with_books_kept(linked, game, notice, own)
        notice = following(notice)
    if notice != linked.notice:
        send(link, linked.topic, notice)
        if notice.locked:
            hurry()
    keep(linked, notice, own)
    _keep_game_going(game, notice, own)


def _has_lost_something(notice: Notice, reports: Mapping[int, Report]) -> bool:
    """A member's word for a ball or a result is taken only by a host that has been restored."""
    if not (notice.locked and any(restoring.knows_more(each, notice) for each in reports.values())):
        return False
    since = clock.now() - RESTORE_MATTERS_FOR
    return AuditEntry.objects.filter(action="backup.restored", at__gt=since).exists()


def _take_back(game: Game, last: Notice, reports: Mapping[int, Report]) -> Notice:
    notice = restoring.with_lost_result(last, reports)
    lines = restoring.lost_lines(notice, reports)
    take_lines(game, lines, by_software=last.by_software, late=True)
    if lines or notice != last:
        text = f"{game.name} was brought up to date from the other halls, after a restore."
        log_incident(actor=None, session_id=game.session_id, kind="link_restored", text=text)
    return notice


def _cannot_call_on(game: Game, last: Notice) -> bool:
    if game.status == Game.Status.FINISHED and last.phase == "playing":
        return not game.session.is_open or game_in_play() is not None
    return game.status in GIVEN_UP


def _is_only_a_ball(linked: LinkedGame, notice: Notice, own: Report) -> bool:
    last = linked.notice
    if last is None or (last.log, last.showing) == (notice.log, notice.showing):
        return False
    same_room = own == linked.report.but(log=own.log, faces=own.faces)
    return same_room and notice == last.but(log=own.log, showing=notice.showing, faces=notice.faces)


def _keep_game_going(game: Game, notice: Notice, own: Report) -> None:
    """Keep the host's game in play after its own close, until no hall needs another ball."""
    Status, ended = Game.Status, notice.phase in ("over", "abandoned")
    won = ended and not game.parts.filter(closed_at=None).exists()
    if notice.phase == "playing" and game.status == Status.FINISHED:
        game.status, game.ended_at = Status.PLAYING, None
    elif won and game.status in (Status.PLAYING, Status.ABANDONED):
        game.status, game.ended_at = Status.FINISHED, game.ended_at or clock.now()
        game.showing, game.auto_call_seconds, game.ask_due = None, None, False
    elif notice.phase == "over" and game.status == Status.PLAYING and not own.playing:
        give_up(None, game)  # Nothing was sold for it here.
    elif game.auto_call_seconds and to_showing(notice):
        game.auto_call_seconds = None
    else:
        return
    game.save()


def take_report(link: Link, number: int, hall: int, report: Report) -> None:
    """Act on a member's report. Most say only that it has shown a ball, which changes nothing."""
    linked = linked_game_numbered(link, number)
    if linked and linked.notice and not host.changes_nothing(linked.notice, hall, report):
        lead(linked, read_game(linked.game_id))
    else:
        note(only_link=True)
