"""These selectors look back at past closes, and find those that need attention."""

from datetime import datetime

from django.db.models import Q, QuerySet

from core.prepared import prepared
from games.models import Game, Part
from games.rules.record import replay
from games.selectors.play import log_of
from progressives.models import PotMove, PotPlay
from progressives.rules.mechanisms.winning import Ruling
from progressives.selectors.stakes import handed_on
from sessions.models import BingoSession
from verification.claims.models import Claim, Closing
from verification.claims.selectors.claims import verdict_on
from verification.claims.selectors.game_in_play import GameInPlay
from verification.prizes.models.prizes import Purse


def calls_at_close(closing: Closing, *, mended: bool = True) -> tuple[int, ...]:
    """Return the calls that a part closed on: as corrected since, or else as they stood then."""
    game = closing.part.game
    log = log_of(game) if mended else log_of(game)[: closing.log_length or None]
    return game.calling.record(replay(log, closing.turn, closing.log_length)).calls


def call_as_known(closing: Closing, at: datetime) -> int:
    """Return the call that a part closed on, by the corrections that had been made by `at`."""
    if closing.as_announced is None:
        return closing.on_call
    game = closing.part.game
    log = [line.entry for line in game.log.filter(at__lte=at)]
    return len(game.calling.record(replay(log, closing.turn, closing.log_length)).calls)


@prepared
def _refused_earlier(game_id: int, turn: int) -> QuerySet[Claim]:
    return Claim.objects.filter(
        part__game=game_id, closing=None, status=Claim.Status.INVALID, turn__lt=turn
    )


def _was_complete(game: Game, claim: Claim) -> bool:
    calls = game.calling.record(replay(log_of(game), claim.turn)).calls
    return verdict_on(claim, calls).completed_on is not None


def refused_in_error(in_play: GameInPlay) -> list[Claim]:
    """Return the bingos on open parts that were refused, but are good on the corrected record.

    One that has been taken again is left out, whatever became of it then.
    """
    game = in_play.game
    return [
        claim
        for claim in _refused_earlier(game.id, game.turn)
        if claim.completed_on is None
        and not (claim.card_fault or claim.bad_card)
        and claim.part in in_play.open_parts
        and _was_complete(game, claim)
        and not any(claim.same_face(each) for each in claim.part.claims.filter(id__gt=claim.id))
    ]


def has_gone(play: PotPlay) -> bool:
    """Tell whether the pot has been won in this session, or handed on to a later one."""
    return handed_on(play) or play.moves.filter(kind=PotMove.Kind.WON, undone_by=None).exists()


def _was_on_the_lucky_number(claim: Claim, closing: Closing, play: PotPlay) -> bool:
    calls = calls_at_close(closing, mended=False)
    completed_on = verdict_on(claim, calls).completed_on
    must_go = play.must_go and claim.part.is_must_go_part_of(play.plan.code)
    lucky = play.plan.winning.lucky_call(play.indicator, calls)
    return completed_on is not None and (must_go or completed_on == lucky)


def late_ruling(in_play: GameInPlay, claim: Claim, closing: Closing, play: PotPlay) -> Ruling:
    """Rule on whether a winner at an earlier close can still take, or share, this pot.

    A winner who was not asked for a ticket because the record was wrong can, even after the pot has
    gone.
    """
    if hasattr(claim, "dispute"):
        return Ruling("misses", "This player's share was settled by the ruling on their dispute.")
    shared_there = closing.purses.filter(play=play).exclude(winners=None).first()
    if shared_there and claim.player in {each.player for each in shared_there.winners.all()}:
        return Ruling("misses", f"This player has already won the {play.plan.name}.")
    gone = handed_on(play) if shared_there else has_gone(play)
    earlier = Purse.objects.filter(play=play, closing__lt=closing.id).exclude(winners=None)
    if gone and (earlier.exists() or _was_on_the_lucky_number(claim, closing, play)):
        return Ruling("misses", f"The {play.plan.name} has gone since.")
    calls = calls_at_close(closing)
    completed_on = verdict_on(claim, calls).completed_on
    if completed_on is None:
        return Ruling("misses", "A ball was corrected, and this face no longer has the pattern.")
    return play.plan.winning.rule_on_luck(
        lucky=play.plan.winning.lucky_call(play.indicator, calls),
        must_go=play.must_go and claim.part.is_must_go_part_of(play.plan.code),
        completed_on=completed_on,
        claimed_on=len(calls),
        has_ticket=in_play.has_ticket(claim, play),
    )


def closings_in_doubt() -> QuerySet[Closing]:
    """Return the closes that wait for a manager to apply a new ruling."""
    return Closing.objects.filter(doubt__gt="").select_related("part__game__session")


def open_again(session: BingoSession) -> list[Part]:
    """Return the parts that a new ruling has reopened, and that have yet to be won."""
    unfinished = (Game.Status.PLAYING, Game.Status.REOPENED)
    parts = Part.objects.filter(game__session=session, game__status__in=unfinished, closed_at=None)
    ruled = Q(closings__undone_at__isnull=False) | Q(closings__rejudgements__isnull=False)
    return list(parts.filter(ruled).distinct().select_related("game"))


def is_played_again(closing: Closing) -> bool:
    """Tell whether a close was set aside and gave way to more play, so it cannot be disputed."""
    if closing.undone_at is None:
        return False
    part = closing.part
    being_played = part.closed_at is None and part.game.ended_at is None
    other_winner = part.closings.filter(undone_at=None).exists()
    return being_played or other_winner or closing.as_announced is None
