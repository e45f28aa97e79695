"""These services bring a member's game into line with the host's notice, and report back."""

from core.commands import current, hurry, note
from floor.calling.services.games import give_up
from floor.stage.services import announce
from games.linking import leave_unwatched
from games.models import Game
from games.selectors.play import read_game
from links.joining.models import Link
from links.play.messages import Notice, Report
from links.play.models import LinkedGame
from links.play.room import lines_logged, read_room
from links.play.rules import member
from links.play.rules.alone import corrections_to_take
from links.play.rules.restoring import call_of_lost_bingo
from links.play.rules.results import parting_from
from links.play.selectors import linked_game_numbered, place_of
from links.play.services.records import keep, take_lines, with_books_kept
from links.wire.outbox import send
from links.wire.selectors import heard_from_host
from sessions.services.incidents import log_incident


def take_notice(link: Link, notice: Notice) -> None:
    linked = linked_game_numbered(link, notice.number)
    if linked is None:
        for each in link.games.filter(number=None, game__status=Game.Status.WAITING):
            follow(each, read_game(each.game_id))
    elif not _show(linked, notice):
        follow(linked, read_game(linked.game_id), notice)


def _show(linked: LinkedGame, notice: Notice) -> bool:
    """Deal quickly with a notice that is only to be shown, since every room waits for a ball.

    Return false if there may be more to do.
    """
    held, report = linked.notice, linked.report
    if held is None or not member.asks_little(held, notice, linked.link.own_number):
        return False
    has_a_ball = (notice.log, notice.showing) != (held.log, held.showing)
    if has_a_ball and not (report.parting or report.bingo):
        game = read_game(linked.game_id)
        calm = report.log == held.log and not (report.shouting or report.asking or report.paused)
        if not calm or game.status != Game.Status.PLAYING:
            return False
        leave_unwatched(game)
        if ball := notice.log[len(held.log) :]:
            take_lines(game, ball, by_software=notice.by_software, late=False)
            report = report.but(log=notice.log, faces=())
        if game.showing != notice.showing:
            game.showing = notice.showing
            game.save_only(("showing",))
        send(linked.link, linked.topic, report, urgent=False)
    keep(linked, notice, report)
    note(only_link=True)
    if notice.locked:
        hurry()
    return True


def game_to_join(linked: LinkedGame, game: Game, *, starting: bool) -> Notice | None:
    link, session = linked.link, game.session
    notices = heard_from_host(link, f"game:{session.business_date:%Y%m%d}", Notice).values()
    taken = link.games.filter(number__in=[each.number for each in notices])
    joined = set(taken.values_list("number", flat=True))
    return member.game_to_join(
        [each for each in notices if each.number not in joined],
        link.own_number,
        session.starts_at,
        place_of(game),
        starting=starting,
    )


def follow(linked: LinkedGame, game: Game, heard: Notice | None = None) -> None:
    """Take what the host has said, as far as this hall can yet, and tell it how things stand."""
    link, hall = linked.link, linked.link.own_number
    if linked.number is None and game.status in (Game.Status.WAITING, Game.Status.PLAYING):
        heard = game_to_join(linked, game, starting=game.status == Game.Status.PLAYING)
        linked.number = heard.number if heard else None
        linked.save(update_fields=["number"] if heard else [])
    notice = linked.notice
    report = read_room(game, hall, linked.report, notice)
    if heard and member.is_put_out(heard, hall) and not report.parting:
        report = part_from_link(
            game, hall, report, notice, why="The link went on without this hall."
        )
    if not (link.active or report.parting) and notice and (report.playing or not notice.result):
        report = part_from_link(game, hall, report, notice, why="This hall is out of the link.")
    if heard and not member.is_out_of_date(heard, report):
        notice = heard
    if notice:
        report = _catch_up(game, hall, report, notice, was_asking=linked.report.asking)
        report = report.but(result=notice.result, rulings=notice.rulings)
        if notice.locked or report.parting or (linked.notice and linked.notice.locked):
            report = with_books_kept(linked, game, notice, report)
            hurry()
        send(link, linked.topic, report)
    keep(linked, notice, report)


def _catch_up(game: Game, hall: int, report: Report, notice: Notice, *, was_asking: bool) -> Report:
    in_play = game.status == Game.Status.PLAYING
    if report.parting:
        return _mend_alone(game, hall, report, notice) if report.parting.how == "alone" else report
    if lines := member.lines_to_take(notice, report, hall, in_play=in_play):
        restored = call_of_lost_bingo(notice, report, hall) is not None
        take_lines(game, lines, by_software=notice.by_software, late=restored)
        game.ask_due |= in_play and member.must_ask(notice, report, lines, was_asking=was_asking)
        game.save()
        report = read_room(game, hall, report, notice)
    showing = notice.showing if report.log == notice.log and not report.replaying else None
    if in_play and notice.phase == "over" and not report.playing:
        give_up(None, game)  # Nothing was sold for it here.
    elif in_play and game.showing != showing:
        game.showing = showing
        game.save()
    return report


def _mend_alone(game: Game, hall: int, report: Report, notice: Notice) -> Report:
    lines, heeded = corrections_to_take(notice, report, lines_logged(game))
    take_lines(game, lines, by_software=False, late=False)
    report = report.but(corrected_to=heeded)
    return read_room(game, hall, report, notice) if lines else report


def part_from_link(game: Game, hall: int, report: Report, heard: Notice | None, why: str) -> Report:
    """Leave the link's game as of the last notice heard: to finish alone, or else to refund."""
    parting = parting_from(heard, report.log, alone=True)
    unfinished = game.status in Game.UNFINISHED
    if unfinished and not (report.log and report.playing):
        give_up(None, game)
        refund = ", and its paper is refunded" if report.sales_cents else ""
        text = f"{game.name} will not be played here{refund}."
    else:
        game.showing = None
        game.save()
        text = f"{game.name} is finished in this hall alone."
    if unfinished:
        announce(game.session, f"{why} {text}")
    log_incident(
        actor=current().actor, session_id=game.session_id, kind="link_lost", text=f"{why} {text}"
    )
    return read_room(game, hall, report.but(parting=parting), heard)
