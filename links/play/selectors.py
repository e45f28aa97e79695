"""These selectors read a linked game, and describe it for the staff of this hall."""

from datetime import timedelta

from django.db.models import Q, QuerySet

from core import clock
from core.audit.models import digest
from core.errors import found
from core.prepared import prepared
from games.models import Game
from games.selectors.play import get_game
from links.halls import HOST
from links.joining.models import Link
from links.play.messages import Notice, Report
from links.play.models import LinkedGame
from links.play.rules import obstacles, steps
from links.play.rules.results import pays_alike, result_due
from links.play.shapes import HallState, LinkedGameState
from links.wire.selectors import heard, links_with_id
from verification.claims.selectors.game_in_play import GameInPlay
from verification.rulings.selectors.hindsight import refused_in_error

# After this long with no ball, a member may finish alone though the host is connected.
HOST_IS_SILENT_AFTER = timedelta(minutes=15)


@prepared
def _of_game(game_id: int) -> QuerySet[LinkedGame]:
    return LinkedGame.objects.filter(game_id=game_id)


@prepared
def _numbered(link_id: int, number: int) -> QuerySet[LinkedGame]:
    return LinkedGame.objects.filter(link_id=link_id, number=number)


def linked_game_of(game_id: int) -> LinkedGame | None:
    linked = next(iter(_of_game(game_id)), None)
    if linked:
        [linked.link] = links_with_id(linked.link_id)
    return linked


def get_linked_game(game_id: int) -> LinkedGame:
    return found(filter(None, [linked_game_of(game_id)]), "such linked game")


def linked_game_numbered(link: Link, number: int) -> LinkedGame | None:
    linked = next(iter(_numbered(link.pk, number)), None)
    if linked:
        linked.link = link
    return linked


def unsettled_games(link: Link) -> QuerySet[LinkedGame]:
    """Return the link's games that are still to be played out, or whose prizes are in doubt."""
    unfinished = Q(stored_notice__phase__in=["selling", "closing", "playing"])
    return link.games.filter(unfinished | Q(stored_notice__in_doubt=True))


def place_of(game: Game) -> int:
    """Say which of its session's games of the same link this is, counting from 1."""
    return game.session.games.filter(link=game.link, position__lte=game.position).count()


def reports_on(linked: LinkedGame) -> dict[int, Report]:
    """Return every hall's report, the host's own among them. A member has none."""
    if not linked.link.is_host:
        return {}
    return heard(linked.link, linked.topic, Report) | {HOST: linked.report}


def version_of(notice: Notice) -> str:
    """Fingerprint what a close or a ruling would give, so that none is applied unseen."""
    due = result_due(notice)
    wins = [win.model_dump() for win in due.wins] if due else None
    return digest([notice.rulings, wins])[:16]


def position_of(linked: LinkedGame, game: Game) -> steps.Position:
    link, in_play, last_ball_at = linked.link, GameInPlay(game), game.last_ball_at
    return steps.Position(
        hall=link.own_number,
        notice=linked.notice,
        report=linked.report,
        reports=reports_on(linked),
        connected=link.is_host or link.connected,
        in_play=game.status == Game.Status.PLAYING,
        checking=linked.report.shouting and bool(in_play.standing or refused_in_error(in_play)),
        host_is_silent=bool(last_ball_at and clock.now() - last_ball_at > HOST_IS_SILENT_AFTER),
    )


def game_state(game_id: int) -> LinkedGameState:
    linked, game = get_linked_game(game_id), get_game(game_id)
    link, notice, report = linked.link, linked.notice, linked.report
    at = position_of(linked, game)
    step, words = steps.next_step(at)
    shouted = notice.stop.halls if notice and notice.stop else ()
    due = result_due(notice) if notice and link.is_host else None
    return LinkedGameState(
        game_id=game_id,
        link_code=link.code,
        link_name=link.name,
        is_host=link.is_host,
        hall=link.own_number,
        connected=at.connected,
        phase=notice.phase if notice else None,
        alone=report.parting is not None and report.parting.how == "alone",
        own_blower=link.is_host or report.parting is not None,
        takes_bingo=at.in_play and report.playing and not steps.to_claiming(notice, report),
        main_cents=notice.main_cents if notice else 0,
        pot_cents=notice.pot_cents if notice else link.pot_cents,
        pot_count=notice.pot_count if notice else link.pot_count,
        halls=_hall_states(at, notice) if notice else [],
        stop=at.stop_to_answer,
        shouted=[hall.name for hall in notice.halls if hall.number in shouted] if notice else [],
        faces=list(notice.faces) if notice else [],
        result=notice.result if notice else None,
        in_doubt=bool(notice and notice.in_doubt),
        new_result=due if notice and not pays_alike(due, notice.result) else None,
        version=version_of(notice) if notice else "",
        step=step,
        words=words,
        choices=steps.choices(at),
    )


def _hall_states(at: steps.Position, notice: Notice) -> list[HallState]:
    states = []
    for hall in notice.halls:
        can_go_on = at.hall == HOST and obstacles.can_go_on_without(notice, hall)
        states.append(
            HallState(
                number=hall.number,
                name=hall.name,
                sales_cents=hall.sales_cents,
                doing=steps.doing(notice, hall, at.reports.get(hall.number)),
                connected=not hall.lost if at.connected else None,
                can_leave_out=can_go_on and not notice.log,
                can_go_on_without=can_go_on and bool(notice.log),
            )
        )
    return states
