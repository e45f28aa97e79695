"""These helpers read a claim's card, and judge it against the balls called."""

from collections.abc import Sequence

from core import commands
from core.errors import BadInput, Refusal, find
from games.models import GamePaper, Part, Perm
from games.rules.faces import Squares, face_fault
from games.rules.patterns import CENTRE
from games.selectors.paper import face_squares
from hall.staff.models import Staff
from hall.staff.roles import SECOND_PERSONS
from hall.staff.services.approvals import require_approval
from refunds.selectors.paper import face_was_refunded
from sales.accounts.selectors.dealt import dealt_face
from sales.till.selectors.receipts import holdings, receipt_number
from verification.claims.models import Claim
from verification.claims.selectors.claims import BAD_CARD, found_bad, verdict_on, what_it_lacks
from verification.claims.selectors.game_in_play import GameInPlay
from verification.claims.services import electronic, levels
from verification.claims.shapes import CallBack, Card, Proof
from verification.rulings.rules import NO_TICKET, WON_THE_JACKPOT


def _paper_of(in_play: GameInPlay, product: str | None) -> GamePaper:
    papers = list(in_play.game.papers.select_related("perm"))
    chosen = [paper for paper in papers if product in (None, paper.product)]
    if len({(paper.perm_id, in_play.offers[paper.product].level) for paper in chosen}) != 1:
        choices = [{"product": each.product, "name": each.product_name} for each in papers]
        raise Refusal("which_paper", "Say which paper this face is on.", papers=choices)
    return chosen[0]


def look_up(in_play: GameInPlay, card: Card) -> tuple[Perm | None, Squares]:
    """Return a card's perm and squares. A dealt face or a Braille card has no perm."""
    if card.braille:
        return None, tuple(map(tuple, levels.braille_loan(in_play, card.face_number).card.squares))
    if dealt := dealt_face(in_play.game, card.face_number, surely=card.electronic):
        return None, dealt.squares
    if card.electronic or in_play.game.played_on == "devices":
        raise Refusal("no_such_face", f"No device has face {card.face_number} in this game.")
    perm = _paper_of(in_play, card.product).perm
    face = face_squares(perm.id, card.face_number)
    if face is None:
        raise Refusal(
            "no_such_face",
            f"There is no face {card.face_number} on this paper, whose faces run from "
            f"{perm.first_number} to {perm.last_number}. If it is right, use a manual call-back.",
        )
    return perm, face


def _keyed_squares(numbers: Sequence[Sequence[int] | int]) -> Squares:
    face = tuple(
        () if square == CENTRE else (held,) if isinstance(held, int) else tuple(held)
        for square, held in enumerate(numbers)
    )
    if fault := face_fault(face):
        raise BadInput.at("card.call_back.numbers", f"That face {fault}. Read it again.")
    return face


def _witnesses(
    in_play: GameInPlay, claim: Claim, call_back: CallBack, approver: Staff | None
) -> dict[str, str]:
    """Return who witnessed a manual call-back, with an official if the province needs one."""
    witnesses = call_back.model_dump(exclude={"numbers"})
    limit = in_play.session.jurisdiction.call_back_official_over_cents
    if limit is None:
        return witnesses
    if not call_back.reason:
        raise BadInput.at("card.call_back.reason", "Say why the verifier cannot be used.")
    pots = [*in_play.lucky_pots, in_play.count_pot(claim.part)]
    at_stake = [claim.part.prize_cents or 0, *(play.prize_cents for play in pots if play)]
    if in_play.game.precall_balls or max(at_stake) > limit:
        official = require_approval(
            actor=commands.current().actor,
            approver=approver,
            roles=SECOND_PERSONS,
            of="This manual call-back",
        )
        witnesses["official"] = official.name
    return witnesses


def read_card(in_play: GameInPlay, claim: Claim, card: Card, approver: Staff | None) -> None:
    keyed = card.call_back.numbers if card.call_back else None
    claim.perm, face = (None, _keyed_squares(keyed)) if keyed else look_up(in_play, card)
    claim.braille, on_paper = card.braille, claim.perm or card.braille
    claim.dealt = None if on_paper else dealt_face(in_play.game, card.face_number, surely=True)
    if claim.dealt:
        face = claim.dealt.squares
        known = card.same_player_as or electronic.earlier_claim(in_play, claim, claim.dealt)
        card = card.model_copy(update={"same_player_as": known, "second_copy": False})
    claim.face_number, claim.squares = card.face_number, [list(held) for held in face]
    claim.call_back = card.call_back and _witnesses(in_play, claim, card.call_back, approver)
    levels.read_level(in_play, claim, card)
    claim.serial, claim.readable, claim.second_copy = card.serial, card.readable, card.second_copy
    if is_repeat(in_play, claim):
        raise Refusal(
            "card_repeated",
            f"Face {card.face_number} is already claimed. "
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
    return not claim.second_copy and any(
        other is not claim
        and other.part_id == claim.part_id
        and other.same_face(claim)
        and not other.second_copy
        for other in in_play.standing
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


def _card_fault(in_play: GameInPlay, claim: Claim) -> str | None:
    """Return why this card cannot win whatever has been called, or None."""
    if not claim.readable:
        return "The card cannot be read, or it has been altered."
    if claim.dealt and (fault := electronic.face_fault(in_play, claim.dealt)):
        return fault
    perms = in_play.game.papers.values_list("perm", flat=True) if claim.keyed else [claim.perm_id]
    if any(face_was_refunded(in_play.game, perm, claim.face_number) for perm in perms):
        return "This face was handed back for a refund."
    if levels.barred_as_partial(in_play, claim):
        return f"That receipt is for part of the session only, and not for {in_play.game.name}."
    return None


def _why_barred(in_play: GameInPlay, claim: Claim) -> str | None:
    """Return why something earlier in this game keeps the card from winning, or None."""
    part = claim.part
    if found_bad(claim, Claim.objects.filter(part__game=in_play.game, bad_card=True)):
        return BAD_CARD
    if part.carry_on == Part.CarryOn.CONSOLATION:
        earlier = part.claims.filter(status=Claim.Status.VALID, closing__undone_at=None)
        if any(each.same_face(claim) for each in earlier.exclude(closing=None)):
            return WON_THE_JACKPOT
    if part.carry_on == Part.CarryOn.POT:
        pots = [play for play in in_play.lucky_pots if in_play.must_go_here(play, part)]
        if not any(in_play.has_ticket(claim, play) for play in pots):
            return NO_TICKET
    return None


def judge(in_play: GameInPlay, claim: Claim) -> None:
    """Set the verdict on the claim, without saving it."""
    verdict = verdict_on(claim, in_play.calls)
    claim.claimed_on, claim.completed_on = len(in_play.calls), verdict.completed_on
    claim.way, claim.covered, claim.missing = verdict.way, verdict.covered, verdict.missing
    # It is kept even for a face that lacks the pattern, since a correction may complete that.
    claim.card_fault = _card_fault(in_play, claim) or ""
    if verdict.missing:
        claim.reason = what_it_lacks(claim, verdict.missing)
    else:
        claim.reason = claim.card_fault or _why_barred(in_play, claim) or ""
    claim.status = Claim.Status.INVALID if claim.reason else Claim.Status.VALID
