"""This module brings pots into line with a new ruling."""

from collections.abc import Sequence

from games.models import Part
from progressives.models import PotMove, PotPlay
from progressives.selectors.stakes import handed_on
from progressives.services import pot_play
from verification.claims.models import Closing
from verification.rulings.selectors.rulings import (
    NewRuling,
    award_key,
    settled_for_good,
    standing_purses,
)

Kind = PotMove.Kind
# The closes, each with a pot's code, at which that pot itself has paid its winners.
Funded = set[tuple[int, str]]


def move_pots(ruling: NewRuling, parts: Sequence[Part], reason: str) -> Funded:
    """Make each pot what it would have been. A win that it can no longer pay is left out."""
    funded: Funded = set()
    for part in parts:
        if play := ruling.evidence.jackpot_of(part):
            funded |= _move_jackpot(ruling, part, play, reason)
    for play in ruling.in_play.lucky_pots:
        funded |= _move_lucky_pot(ruling, parts, play, reason)
    return funded


def _moves(play: PotPlay, closings: Sequence[Closing], *kinds: PotMove.Kind) -> list[PotMove]:
    """Return the moves that stand, latest first, which is the order to undo them in."""
    standing = play.moves.filter(closings__in=closings, kind__in=kinds, undone_by=None)
    return list(standing.order_by("-id"))


def _wins_due(
    ruling: NewRuling, play: PotPlay, closings: Sequence[Closing]
) -> list[tuple[Closing, int]]:
    return [
        (closing, award.cents)
        for closing in closings
        for award in ruling.judgement.awards[closing.id]
        if award.pot == play.plan.code
    ]


def _take_back(play: PotPlay, moves: Sequence[PotMove], reason: str) -> None:
    for move in moves:
        if handed_on(play):
            pot_play.give_back(play, move, reason)
        else:
            pot_play.undo(play, move, reason)


def _move_jackpot(ruling: NewRuling, part: Part, play: PotPlay, reason: str) -> Funded:
    closings, judgement = ruling.closings_of(part), ruling.judgement
    paid_out = _moves(play, closings, Kind.WON)
    won_at = [closing for closing, _ in _wins_due(ruling, play, closings)]
    same_sums = all(
        standing_purses(each).keys() == set(map(award_key, judgement.awards[each.id]))
        for each in closings
    )
    if same_sums or (won_at and settled_for_good(play)):
        for move in paid_out:
            move.closings.set(won_at)
        return {(closing.id, play.plan.code) for closing in won_at if paid_out}
    if handed_on(play):
        _take_back(play, paid_out, reason)
        return set()
    every_move = _moves(play, closings, Kind.COMPLETED, Kind.UNWON, Kind.WON, Kind.LATE_SALES)
    _take_back(play, every_move, reason)
    standing = [closing for closing in closings if judgement.stands(closing.id)]
    if not standing and part in ruling.new_stages:
        return set()
    first = (won_at or standing or closings)[0]
    first.pot_moves.add(*pot_play.complete(play))
    if won_at:
        first.pot_moves.add(pot_play.win(play, unplayed_cents=judgement.unplayed_cents[part.id]))
    else:
        first.pot_moves.add(*pot_play.go_unwon(play))
    return {(closing.id, play.plan.code) for closing in won_at}


def _move_lucky_pot(ruling: NewRuling, parts: Sequence[Part], play: PotPlay, reason: str) -> Funded:
    closings = [closing for closing in ruling.evidence.closings if closing.part in parts]
    code = play.plan.code
    paid_out = [moves for each in closings if (moves := _moves(play, [each], Kind.WON))]
    due, funded = _wins_due(ruling, play, closings), set()
    # A win of the same sum only changes hands, so the pot does not move for it.
    while paid_out and due and sum(move.paid_cents for move in paid_out[0]) == due[0][1]:
        closing, _ = due.pop(0)
        for move in paid_out.pop(0):
            move.closings.set([closing])
        funded.add((closing.id, code))
    for moves in reversed(paid_out):
        _take_back(play, moves, reason)
    if settled_for_good(play):
        return funded
    _keep_or_return_share(ruling, play, reason)
    for closing, cents in due:
        # If a later game has won the pot since, that win stands.
        if play.status != PotPlay.Status.WON or (
            play.plan.wins_again and cents == play.plan.minimum_cents
        ):
            closing.pot_moves.add(pot_play.win(play))
            funded.add((closing.id, code))
    return funded


def _keep_or_return_share(ruling: NewRuling, play: PotPlay, reason: str) -> None:
    """Keep the session's share of ticket sales in the pot only while a close still stands.

    If no part of the pot's games stays closed and play goes on, the share is taken back.
    """
    closings = ruling.evidence.closings
    standing = Closing.objects.filter(part__game__session=play.session_id, undone_at=None)
    still_closed = [
        closing
        for closing in standing.select_related("part__game")
        if play.plan.code in {*closing.part.game.lucky_pots} - {*closing.part.skips_pots}
    ]
    set_aside = [closing for closing in closings if closing.undone_at]
    moves = _moves(play, set_aside, Kind.COMPLETED, Kind.UNWON, Kind.LATE_SALES)
    if still_closed:
        for move in moves:
            move.closings.set(still_closed[:1])
        still_closed[0].pot_moves.add(*pot_play.complete(play))
    elif ruling.new_stages:
        _take_back(play, moves, reason)
