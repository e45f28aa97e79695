"""A past close, judged again on the record as it is now known."""

from collections.abc import Collection

from games.models import CallEntry, Game, Part
from games.selectors.play import record_through
from progressives.models import PotMove, PotPlay
from progressives.rules.winning import Ruling, lucky_call, rule_on_luck
from progressives.selectors.stakes import handed_on
from sessions.models import BingoSession
from verification.models import Claim, Closing
from verification.selectors.claims import verdict_on
from verification.selectors.table import Table


def true_winners(
    table: Table, closing: Closing, bad_claim_ids: Collection[int] = ()
) -> list[Claim]:
    """Its winners who are still valid on the record as it is now known."""
    calls = record_through(table.game, closing.turn).calls
    return [
        claim
        for claim in closing.claims.filter(status=Claim.Status.VALID).select_related("part")
        if claim.id not in bad_claim_ids
        and (hasattr(claim, "dispute") or verdict_on(claim, calls).completed_on)
    ]


def late_ruling(table: Table, claim: Claim, closing: Closing, play: PotPlay) -> Ruling:
    """Whether a winner at an earlier close can still take, or share, this pot."""
    if hasattr(claim, "dispute"):
        return Ruling("misses", "This player's share was settled by the ruling on their dispute.")
    shared_there = closing.purses.filter(play=play).exclude(winners=None).first()
    if shared_there and claim.player in {each.player for each in shared_there.winners.all()}:
        return Ruling("misses", f"This player has already won the {play.plan.name}.")
    wins = play.moves.filter(kind=PotMove.Kind.WON, undone_by=None)
    if handed_on(play) or (not shared_there and wins.exists()):
        return Ruling("misses", f"The {play.plan.name} has gone since.")
    calls = record_through(table.game, closing.turn).calls
    completed_on = verdict_on(claim, calls).completed_on
    if completed_on is None:
        return Ruling("misses", "A ball was corrected, and this face no longer has the pattern.")
    return rule_on_luck(
        play.plan,
        lucky=lucky_call(play.plan, play.indicator, calls),
        must_go=play.must_go and claim.part.must_go,
        completed_on=completed_on,
        has_ticket=table.has_ticket(claim, play),
    )


def unsound_closings(session: BingoSession) -> list[Closing]:
    """Those that stand, although a correction has left them with no valid winner."""
    corrections = CallEntry.objects.filter(game__session=session).exclude(
        action=CallEntry.Action.CALL
    )
    closings = Closing.objects.filter(part__game__in=corrections.values("game"), undone_at=None)
    return [
        each
        for each in closings.select_related("part__game__session")
        if not true_winners(Table(each.part.game), each)
    ]


def open_again(session: BingoSession) -> list[Part]:
    """The parts that were reconstructed, and have yet to be won."""
    unfinished = (Game.Status.PLAYING, Game.Status.REOPENED)
    parts = Part.objects.filter(game__session=session, game__status__in=unfinished, closed_at=None)
    return list(parts.filter(closings__undone_at__isnull=False).distinct().select_related("game"))
