"""This module reads how a linked game stands in this hall, as a report for the host."""

from collections.abc import Sequence

from django.db.models import QuerySet

from core.prepared import prepared
from floor.stage.selectors import the_stage
from games.models import Game
from games.plans import sales_of
from games.selectors.play import log_of
from ledger.selectors import net_sales
from links.halls import HOST
from links.play.messages import MOST_FACES, Bingo, Face, Log, Notice, Report, line_of
from links.play.rules.results import balls_in, parting_from
from sales.till.selectors.floor_sales import yet_to_report
from verification.claims.models import Claim
from verification.claims.selectors.claims import BY_DISPUTE
from verification.claims.selectors.game_in_play import GameInPlay
from verification.rulings.selectors.hindsight import refused_in_error

GIVEN_UP = (Game.Status.SKIPPED, Game.Status.ABANDONED)


@prepared
def _claims_on(part_id: int) -> QuerySet[Claim]:
    return Claim.objects.filter(part_id=part_id).select_related("closing")


def lines_logged(game: Game) -> Log:
    return tuple(map(line_of, log_of(game)))


def read_room(game: Game, hall: int, last: Report, notice: Notice | None) -> Report:
    """Bring this hall's report up to date. What no other row records is carried over."""
    in_play = GameInPlay(game)
    part, ready = in_play.parts[0], game.started_at is not None
    claims = _claims_on(part.id) if game.turn else []
    shouts = [claim for claim in claims if claim.reason != BY_DISPUTE]
    unwon = part.closed_at is None and game.status not in GIVEN_UP
    playing = unwon and (not ready or bool(part.sales_cents or yet_to_report(game)))
    cleared = last.cleared if playing and not last.parting else len(shouts)
    unsettled = playing and shouts and (in_play.standing or refused_in_error(in_play))
    parting = last.parting
    if game.status in GIVEN_UP and part.closed_at is None and last.playing:
        parting = (parting or parting_from(notice, last.log, alone=False)).but(how="gave_up")
    log = lines_logged(game)
    replaying = game.turn < balls_in(log)
    return last.but(
        sales_cents=_sales(in_play, last),
        ready=ready,
        playing=playing,
        paused=playing and ready and the_stage().paused_at is not None,
        # The balls that a member draws alone are no part of the link's log.
        log=last.log if parting and hall != HOST else log,
        asking=playing and (game.ask_due or replaying),
        replaying=replaying,
        shouts=len(shouts),
        cleared=cleared,
        shouting=len(shouts) > cleared or bool(unsettled),
        faces=_faces(game, hall, shouts),
        bingo=_first_bingo(shouts),
        in_doubt=any(claim.closing and claim.closing.doubt for claim in claims),
        parting=parting,
    )


def _sales(in_play: GameInPlay, last: Report) -> int:
    if in_play.game.started_at:
        return last.sales_cents if last.ready else in_play.parts[0].sales_cents
    return max(sales_of(in_play.game.products, net_sales(in_play.session.id)), 0)


def _faces(game: Game, hall: int, shouts: Sequence[Claim]) -> tuple[Face, ...]:
    shown = [
        claim
        for claim in shouts
        if claim.turn == game.turn
        and claim.verified_entry
        and claim.status != Claim.Status.WITHDRAWN
    ]
    return tuple(
        Face(
            hall=hall,
            face_number=claim.face_number or 0,
            squares=claim.squares,
            valid=claim.status == Claim.Status.VALID,
            reason="This card cannot win." if claim.reason else "",
            way=claim.way,
            covered=claim.covered,
            missing=claim.missing,
            completed_on=claim.completed_on or None,
        )
        for claim in sorted(shown, key=lambda each: each.verified_entry or 0)[-MOST_FACES:]
    )


def _first_bingo(shouts: Sequence[Claim]) -> Bingo | None:
    """Describe the winners of the close that stands. An award in a dispute is the hall's affair."""
    winners = [
        claim
        for claim in shouts
        if claim.status == Claim.Status.VALID and claim.closing and not claim.closing.undone_at
    ]
    if not winners:
        return None
    call = min(claim.claimed_on for claim in winners)
    # A card that was wrongly refused, and taken again, counts from its first shout.
    shout = next(
        number
        for number, claim in enumerate(shouts, start=1)
        if claim.claimed_on == call and any(claim.same_face(each) for each in winners)
    )
    return Bingo(call=call, cards=len(winners), shout=shout)
