"""These commands settle a claim made after the close.

The hall pays any award, and no winner gives anything back.
"""

from core import clock
from core.commands import command, note
from core.errors import BadInput, Refusal, find
from core.money import dollars
from core.questions import ask
from hall import likely
from hall.staff.models import Staff
from hall.staff.services.approvals import require_role
from verification.claims.models import Claim, Closing
from verification.claims.selectors.claims import BAD_CARD, BY_DISPUTE, found_bad, verdict_on
from verification.claims.selectors.game_in_play import GameInPlay
from verification.claims.services.levels import read_level
from verification.claims.services.reading import trial_claim
from verification.claims.shapes import Card
from verification.disputes.models import Dispute
from verification.disputes.selectors import disputes, fair_share, get_closing, most_at_stake
from verification.prizes.models.prizes import Purse
from verification.prizes.services.purses import award_prize, place_holds
from verification.rulings.rules import SPENT
from verification.rulings.selectors.hindsight import calls_at_close, is_played_again
from verification.rulings.services.doubts import notice_if_corrected
from verification.side_prizes.services import settle_side_prizes


def _cards_with_a_stake(closing: Closing) -> list[Claim]:
    """Return the cards that won at this close, or before its carry-on, and those in dispute."""
    winners = closing.part.claims.filter(status=Claim.Status.VALID)
    if closing.carry_on in SPENT:
        winners = winners.filter(closing__lte=closing.id, closing__undone_at=None)
    else:
        winners = winners.filter(closing=closing)
    return [*winners, *(each.as_claim() for each in closing.disputes.filter(ruled_at=None))]


@command("dispute.opened")
def open_dispute(*, actor: Staff, closing_id: int, account: str, card: Card | None) -> Dispute:
    closing = get_closing(closing_id)
    game = closing.part.game
    if is_played_again(closing):
        raise Refusal("reopened", "That close was undone. The bingo can be claimed on the console.")
    dispute = Dispute(closing=closing, at=clock.now(), opened_by=actor, account=account)
    if card:
        in_play = GameInPlay(game)
        disputed = trial_claim(in_play, closing.part, card)
        read_level(in_play, disputed, card)
        dispute.take_card(disputed)
        dispute.pay_level_bp = disputed.pay_level_bp
        dispute.completed_on = verdict_on(disputed, calls_at_close(closing)).completed_on
        if not card.second_copy and any(map(disputed.same_face, _cards_with_a_stake(closing))):
            faces = " or ".join(map(str, disputed.face_numbers))
            message = f"Face {faces} has already won this part, or is in dispute."
            raise Refusal("card_repeated", message)
        if found_bad(disputed, Claim.objects.filter(part__game=game, bad_card=True)):
            raise Refusal("bad_card", BAD_CARD)
    dispute.save()
    note(session_id=game.session_id, dispute=dispute.id, face=dispute.face_number)
    return dispute


@command("dispute.ruled_on")
def rule_on_dispute(
    *, actor: Staff, approver: Staff | None, dispute_id: int, award_cents: int, ruling: str
) -> Dispute:
    dispute = find(disputes(), "such dispute", id=dispute_id)
    closing, part = dispute.closing, dispute.closing.part
    session = part.game.session
    if dispute.ruled_at:
        raise Refusal("already_ruled", "That dispute has been ruled on.")
    if award_cents and is_played_again(closing):
        raise Refusal("reopened", "That part was reopened since, so no share of it can be awarded.")
    if award_cents > (most := most_at_stake(closing)):
        raise BadInput.at("award_cents", f"One player could have won at most {dollars(most)}.")
    if likely.award_is_far_from(award_cents, share := fair_share(dispute)):
        ask(
            f"One more winner would have had {dollars(share)}. Award {dollars(award_cents)}?",
            yes=f"Award {dollars(award_cents)}",
        )
    roles = [session.jurisdiction.rules_on_disputes]
    dispute.ruled_by = require_role(actor=actor, approver=approver, roles=roles, of="A ruling")
    dispute.ruled_at, dispute.ruling, dispute.award_cents = clock.now(), ruling, award_cents
    if award_cents:
        dispute.claim = Claim.objects.create(
            part=part,
            closing=closing,
            at=clock.now(),
            actor=actor,
            turn=closing.turn,
            status=Claim.Status.VALID,
            claimed_on=closing.on_call,
            completed_on=dispute.completed_on,
            perm=dispute.perm,
            face_number=dispute.face_number,
            squares=dispute.squares,
            no_perm=dispute.no_perm,
            more_faces=dispute.more_faces,
            call_back=dispute.call_back,
            reason=BY_DISPUTE,
        )
        award_prize(closing, "Dispute", award_cents, [dispute.claim], Purse.Kind.DISPUTE)
        # A close that was left with no winner has one now.
        Closing.objects.filter(id=closing.id).update(undone_at=None, undo_reason="")
    dispute.save()
    if award_cents:
        notice_if_corrected(part.game)
        place_holds(part)
        settle_side_prizes(session)
    note(session_id=session.id, dispute=dispute_id, award_cents=award_cents)
    return dispute
