"""A claim made after the close. The hall pays any award, and no winner gives anything back."""

from games.rules.faces import check_face
from games.selectors.play import record_through
from hall import clock, likely
from hall.errors import BadInput, Refusal, find
from hall.models import Staff
from hall.money import dollars
from hall.questions import ask
from hall.runner import command, note
from hall.services.approvals import require_role
from verification.models import Claim, Dispute, Purse
from verification.selectors.disputes import disputes, fair_share, get_closing, most_at_stake
from verification.selectors.table import Table
from verification.services.judging import look_up
from verification.services.purses import award_prize, place_holds
from verification.shapes.claims import Card


@command("dispute.opened")
def open_dispute(*, actor: Staff, closing_id: int, account: str, card: Card | None) -> Dispute:
    closing = get_closing(closing_id)
    game = closing.part.game
    if closing.undone_at:
        raise Refusal("reopened", "That close was undone. The bingo can be claimed on the console.")
    dispute = Dispute(closing=closing, at=clock.now(), opened_by=actor, account=account)
    if card:
        dispute.perm, face = look_up(Table(game), card)
        dispute.face_number, dispute.squares = card.face_number, [list(held) for held in face]
        calls = record_through(game, closing.turn).calls
        dispute.completed_on = check_face(face, closing.part.ways, calls).completed_on
        same = {"perm": dispute.perm, "face_number": card.face_number}
        won = closing.claims.filter(status=Claim.Status.VALID, **same)
        pending = closing.disputes.filter(ruled_at=None, **same)
        if not card.second_copy and (won.exists() or pending.exists()):
            message = f"Face {card.face_number} has already won this part, or is in dispute."
            raise Refusal("card_repeated", message)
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
    if award_cents and closing.undone_at:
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
            reason="Awarded in a dispute.",
        )
        award_prize(closing, "Dispute", award_cents, [dispute.claim], Purse.Kind.DISPUTE)
        place_holds(part)
    dispute.save()
    note(session_id=session.id, dispute=dispute_id, award_cents=award_cents)
    return dispute
