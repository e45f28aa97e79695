"""These services notice that a close's result has changed, and hold the prizes in doubt."""

from core.commands import note
from games.linking import watch
from games.models import Game
from verification.claims.models import Claim, Closing
from verification.claims.selectors.claims import BY_DISPUTE, announcement_of, mark_faces, verdict_on
from verification.prizes.models.prizes import Hold
from verification.prizes.selectors.as_signed import facts_to_keep
from verification.prizes.services.purses import place_holds
from verification.rulings.selectors.evidence import may_have_changed
from verification.rulings.selectors.ruling_words import describe_ruling
from verification.rulings.selectors.rulings import NewRuling, award_key, standing_purses
from verification.side_prizes.services import settle_side_prizes


def notice_if_corrected(game: Game) -> None:
    if may_have_changed(game):
        notice_differences(game)


def notice_differences(game: Game) -> None:
    """Judge the game's closes again. Hold the slips of those that differ, and free the rest."""
    watch(game)
    if Closing.objects.filter(part__game=game).exists():
        _judge_closes_again(game)
    settle_side_prizes(game.session)


def _judge_closes_again(game: Game) -> None:
    ruling = NewRuling(game)
    doubts = {each.closing_id: each.why for each in describe_ruling(ruling).closes}
    parts_in_doubt = {each.closing.part_id for each in ruling.differences}
    for closing in ruling.evidence.closings:
        was_in_doubt, closing.doubt = closing.doubt, doubts.get(closing.id, "")
        closing.save(update_fields=["doubt"])
        if closing.part_id not in parts_in_doubt:
            _keep_up_to_date(ruling, closing)
        if was_in_doubt and not closing.doubt:
            Hold.objects.filter(prize__closing=closing, kind=Hold.Kind.RULING).delete()
        _recheck_disputes(ruling, closing)
    for part in dict.fromkeys(closing.part for closing in ruling.evidence.closings):
        place_holds(part)
    if doubts:
        note(closings_in_doubt=sorted(doubts))


def _recheck_disputes(ruling: NewRuling, closing: Closing) -> None:
    """Check each open dispute's face again, so that its ruling rests on the corrected record."""
    for dispute in closing.disputes.filter(ruled_at=None, face_number__isnull=False):
        calls = ruling.evidence.calls_at(closing)
        dispute.completed_on = verdict_on(dispute.as_claim(), calls).completed_on
        dispute.save(update_fields=["completed_on"])


def _keep_up_to_date(ruling: NewRuling, closing: Closing) -> None:
    """Update a close whose money is unchanged.

    Its call, or which of a player's faces won, may still differ.
    """
    record_verdicts(ruling, closing)
    purses = standing_purses(closing)
    for award in ruling.judgement.awards[closing.id]:
        purses[award_key(award)].winners.set(award.claims)


def record_verdicts(ruling: NewRuling, closing: Closing) -> None:
    """Give a close its true call, and its claims their true verdicts.

    Call this before changing its purses, because it first keeps what was announced and signed.
    """
    evidence, judgement = ruling.evidence, ruling.judgement
    if closing.as_announced is None:
        closing.as_announced = announcement_of(closing)
    if closing.as_signed is None and ruling.in_play.session.closed_at:
        closing.as_signed = facts_to_keep(closing)
    closing.on_call = len(evidence.calls_at(closing))
    closing.carry_on = judgement.played_for.get(closing.id, closing.carry_on)
    closing.save(update_fields=["as_announced", "as_signed", "on_call", "carry_on"])
    for claim in evidence.claims.values():
        if claim.closing_id == closing.id:
            _record_verdict(ruling, claim)


def _record_verdict(ruling: NewRuling, claim: Claim) -> None:
    calls, won = ruling.evidence.calls_for(claim), ruling.judgement.winners.get(claim.id)
    claim.claimed_on = won.claimed_on if won else len(calls)
    if claim.squares:
        mark_faces(claim, calls)
    if won:
        claim.status, claim.bonus = Claim.Status.VALID, won.bonus
        claim.reason = BY_DISPUTE if won.dispute_cents else ""
    else:
        claim.status, claim.reason = Claim.Status.INVALID, ruling.judgement.refusals[claim.id]
    claim.save()
