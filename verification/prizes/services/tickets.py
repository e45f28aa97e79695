"""These services handle a lucky-number ticket that is shown late, or that a manager disallows."""

from core.commands import command, note
from core.errors import Refusal
from games.models import Game, Part
from hall.staff.models import Staff
from ledger import accounts
from progressives.models import PotMove, PotPlay
from progressives.rules.mechanisms.winning import Ruling
from progressives.services import pot_play
from sessions.selectors.sessions import require_open
from verification.claims.models import Claim, Closing
from verification.claims.selectors.claims import get_claim
from verification.claims.selectors.game_in_play import GameInPlay
from verification.claims.services.judging import read_proof
from verification.claims.shapes import Proof
from verification.prizes.models.prizes import Prize
from verification.prizes.services.closing import move_on
from verification.prizes.services.purses import award_pot, divide, owe, place_holds
from verification.rulings.selectors.hindsight import has_gone, late_ruling
from verification.rulings.services.doubts import notice_if_corrected


@command("ticket.presented", urgent=True)
def present_ticket(*, actor: Staff | None, claim_id: int, proof: Proof) -> Closing:
    """Take a winner's ticket that was missed at the close, and award what it wins."""
    claim = get_claim(claim_id)
    closing, in_play = claim.closing, GameInPlay(claim.part.game)
    require_open(in_play.session)
    if closing is None or closing.undone_at or claim.status != Claim.Status.VALID:
        raise Refusal("not_a_winner", "Only the winner of a closed part can present a ticket late.")
    plays = [play for play in in_play.lucky_pots_on(claim.part) if play.plan.ticket]
    if not plays:
        raise Refusal("no_ticket_game", f"No ticket is played for on {in_play.game.name}.")
    if closing.prizes.filter(player=claim.player, holds__kind="manager").exists():
        raise Refusal("ticket_ruled_on", "This player's ticket has already gone to the manager.")
    read_proof(in_play, claim, proof, list(closing.claims.filter(status=Claim.Status.VALID)))
    claim.save()
    rulings = {play: late_ruling(in_play, claim, closing, play) for play in plays}
    won = [play for play, ruling in rulings.items() if ruling.outcome == "wins"]
    if not won:
        reasons = " ".join(_why_not(in_play, claim, *each) for each in rulings.items())
        raise Refusal("ticket_misses", reasons, logged=True)
    for play in won:
        if purse := closing.purses.filter(play=play).exclude(winners=None).first():
            divide(purse, [*purse.winners.all(), claim])
        elif not has_gone(play):  # If it has, a manager gives the prize in a new ruling.
            award_pot(closing, play, pot_play.win(play), [claim])
    _end_needless_carry_on(in_play)
    notice_if_corrected(in_play.game)
    place_holds(claim.part)
    note(session_id=in_play.session.id, claim=claim_id, pots=[play.plan.code for play in won])
    return closing


def _why_not(in_play: GameInPlay, claim: Claim, play: PotPlay, ruling: Ruling) -> str:
    """Return why the receipt that the player has just shown does not win the pot."""
    held = in_play.held_by(claim)
    if ruling.outcome != "needs_ticket" or held is None:
        return ruling.reason
    if not held.products[play.plan.ticket or ""]:
        return f"That receipt has no {play.plan.name} ticket, or its ticket was refunded."
    if not held.has_regular_book:
        return "The regular book behind that receipt was refunded or voided."
    return ruling.reason


def _end_needless_carry_on(presented: GameInPlay) -> None:
    """End play that went on only to find a ticket holder, now that the pot has gone."""
    part = Part.objects.filter(
        game__session=presented.session, game__status=Game.Status.PLAYING, carry_on=Part.CarryOn.POT
    ).first()
    if part is None:
        return
    in_play = GameInPlay(part.game)
    if any(in_play.must_go_here(play, part) for play in in_play.lucky_pots):
        return
    if in_play.standing:
        raise Refusal("claim_open", "A bingo is being checked for that pot. Settle it first.")
    move_on(in_play, next(each for each in in_play.parts if each == part), Part.CarryOn.NONE)


def disallow_ticket(prize: Prize, reason: str) -> None:
    """Divide the player's share among the pot's other winners. With none, the pot keeps it."""
    assert prize.closing, "No side game has a ticket."
    for purse in prize.closing.purses.exclude(play=None).select_related("play__pot"):
        play, winners = purse.play, list(purse.winners.all())
        others = [claim for claim in winners if claim.player != prize.player_id]
        if not (play and play.plan.ticket) or others == winners:
            continue
        if not others:
            won = prize.closing.pot_moves.filter(play=play, kind=PotMove.Kind.WON, undone_by=None)
            for move in won.order_by("-id"):
                pot_play.undo(play, move, reason)
            if purse.at_halls_cost:
                owe(prize.closing, "ruling", {accounts.ERRORS: -purse.amount_cents})
            purse.amount_cents = 0
        divide(purse, others)
    notice_if_corrected(prize.closing.part.game)
    place_holds(prize.closing.part)
