"""These helpers read a claim's card, and judge it against the balls called."""

from collections.abc import Sequence

from core import commands
from core.errors import BadInput, Refusal, find
from core.money import WHOLE_BP, share_of
from games.models import Part
from hall.staff.models import Staff
from hall.staff.roles import SECOND_PERSONS
from hall.staff.services.approvals import require_approval
from refunds.selectors.paper import face_was_refunded
from sales.till.selectors.faces import face_was_traded
from sales.till.selectors.receipts import holdings, receipt_number
from verification.claims.models import Claim
from verification.claims.selectors.claims import (
    BAD_CARD,
    found_bad,
    mark_faces,
    verdict_on,
    what_it_lacks,
)
from verification.claims.selectors.game_in_play import GameInPlay
from verification.claims.services import electronic, levels, reading
from verification.claims.shapes import CallBack, Card, FurtherFace, Proof
from verification.rulings.rules import NO_TICKET, SPENT


def _own_prize_at_stake(in_play: GameInPlay, claim: Claim) -> int:
    """Return the part's prize on this call, with what the card's level and a bonus ball add."""
    game, part, calls = in_play.game, claim.part, in_play.calls
    second = part.carry_on == Part.CarryOn.SECOND
    cents = part.second_bingo_cents if second else part.prize_at(game, calls)
    bonus = game.bonus_for(verdict_on(claim, calls).completed_on, calls)
    return bonus.on(share_of(cents, max(claim.pay_level_bp, WHOLE_BP)))


def _witnesses(
    in_play: GameInPlay, claim: Claim, call_back: CallBack, approver: Staff | None
) -> dict[str, str]:
    """Return who witnessed a manual call-back, with an official if the province needs one."""
    witnesses = call_back.model_dump(exclude={"numbers"})
    limit = in_play.session.jurisdiction.call_back_official_over_cents
    if limit is None:
        return witnesses
    if not call_back.reason and any(face.no_perm for face in claim.faces):
        witnesses["reason"] = "The paper has no perm."
    elif not call_back.reason:
        raise BadInput.at("card.call_back.reason", "Say why the verifier cannot be used.")
    pots = [*in_play.lucky_pots_on(claim.part), in_play.count_pot(claim.part)]
    at_stake = [_own_prize_at_stake(in_play, claim), *(play.prize_cents for play in pots if play)]
    # A linked game's prizes are mostly other halls' money, and this hall cannot price them here.
    if in_play.game.precall_balls or in_play.game.link or max(at_stake) > limit:
        official = require_approval(
            actor=commands.current().actor,
            approver=approver,
            roles=SECOND_PERSONS,
            of="This manual call-back",
        )
        witnesses["official"] = official.name
    return witnesses


def read_card(in_play: GameInPlay, claim: Claim, card: Card, approver: Staff | None) -> None:
    if claim.dealt:
        # The bingo came from a device, with its faces.
        pressed = [FurtherFace.of_device(each["face_number"]) for each in claim.more_faces]
        card = card.model_copy(update={"electronic": True, "more_faces": tuple(pressed)})
    reading.read_faces(in_play, claim, card)
    if claim.dealt:
        known = card.same_player_as or electronic.earlier_claim(in_play, claim, claim.dealt)
        card = card.model_copy(update={"same_player_as": known})
    levels.read_level(in_play, claim, card)
    claim.call_back = card.call_back and _witnesses(in_play, claim, card.call_back, approver)
    claim.serial, claim.readable = card.serial, card.readable
    if is_repeat(in_play, claim):
        raise Refusal(
            "card_repeated",
            f"Face {' or '.join(map(str, claim.face_numbers))} is already claimed. "
            "If this is a separate card with the same face, enter it as a second copy.",
        )
    mark_player(in_play, claim, card.same_player_as)


def mark_player(in_play: GameInPlay, claim: Claim, same_player_as: int | None) -> None:
    claim.same_player_as_id = None
    if same_player_as is None:
        return
    in_game = Claim.objects.filter(part__game=in_play.game)
    player = find(in_game, "such claim in this game", id=same_player_as).player
    if player != claim.id:
        if claim.id and in_game.filter(same_player_as=claim.id).exists():
            raise BadInput.at("same_player_as", "Other faces are already marked as this player's.")
        claim.same_player_as_id = player


def is_repeat(in_play: GameInPlay, claim: Claim) -> bool:
    others = [each for each in in_play.standing if each is not claim]
    taken = [face for each in others if each.part_id == claim.part_id for face in each.faces]
    return any(
        face.is_face(other) and not (face.second_copy or other.second_copy)
        for face in claim.faces
        for other in taken
    )


def read_proof(in_play: GameInPlay, claim: Claim, proof: Proof, others: Sequence[Claim]) -> None:
    """Put the receipts on the claim.

    `others` are the claims that share this close. They are checked so that one ticket serves only
    one player.
    """
    numbers = sorted({receipt_number(text) for text in proof.receipts})
    for number in numbers:
        held = holdings(in_play.session.id, [number]).products
        tickets = min((held[code] for code in in_play.game.tickets if held[code]), default=0)
        rivals = {each.player for each in others if number in each.receipts} - {claim.player}
        if 0 < tickets <= len(rivals):
            raise Refusal(
                "ticket_in_use", f"Another winner has already shown the ticket on receipt {number}."
            )
    claim.receipts, claim.ticket_signed = numbers, proof.ticket_signed


def _perms(in_play: GameInPlay, face: Claim) -> list[int | None]:
    """Return the perms that a face on paper may be from. None stands for paper with no perm."""
    if face.no_perm or face.perm_id:
        return [face.perm_id]
    listed = in_play.game.papers.exclude(perm=None)
    return list(listed.values_list("perm", flat=True)) if face.keyed else []


def _card_fault(in_play: GameInPlay, claim: Claim) -> str | None:
    """Return why this card cannot win whatever has been called, or None."""
    if not claim.readable:
        return "The card cannot be read, or it has been altered."
    for face in claim.faces:
        if face.dealt and (fault := electronic.face_fault(in_play, face.dealt)):
            return fault
        if any(face_was_refunded(in_play.game, p, face.face_number) for p in _perms(in_play, face)):
            return "This face was handed back for a refund."
        if any(face_was_traded(in_play.game, p, face.face_number) for p in _perms(in_play, face)):
            return "This face was traded in."
    if levels.barred_as_partial(in_play, claim):
        return f"That receipt is for part of the session only, and not for {in_play.game.name}."
    return None


def _why_barred(in_play: GameInPlay, claim: Claim) -> str | None:
    """Return why something earlier in this game keeps the card from winning, or None."""
    part = claim.part
    if found_bad(claim, Claim.objects.filter(part__game=in_play.game, bad_card=True)):
        return BAD_CARD
    if part.carry_on in SPENT:
        earlier = part.claims.filter(status=Claim.Status.VALID, closing__undone_at=None)
        if any(each.same_face(claim) for each in earlier.exclude(closing=None)):
            return SPENT[part.carry_on]
    if part.carry_on == Part.CarryOn.POT:
        pots = [play for play in in_play.lucky_pots if in_play.must_go_here(play, part)]
        if not any(in_play.has_ticket(claim, play) for play in pots):
            return NO_TICKET
    return None


def judge(in_play: GameInPlay, claim: Claim) -> None:
    """Set the verdict on the claim, without saving it."""
    claim.claimed_on = len(in_play.calls)
    mark_faces(claim, in_play.calls)
    # It is kept even for a face that lacks the pattern, since a correction may complete that.
    claim.card_fault = _card_fault(in_play, claim) or ""
    if claim.completed_on is None:
        claim.reason = what_it_lacks(claim, in_play.calls)
    else:
        claim.reason = claim.card_fault or _why_barred(in_play, claim) or ""
    claim.status = Claim.Status.INVALID if claim.reason else Claim.Status.VALID
