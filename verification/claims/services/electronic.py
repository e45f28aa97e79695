"""These helpers handle a claim from a device, whose account is both its player and its proof."""

from sales.accounts.models import DealtFace
from sales.accounts.selectors.dealt import faces_in_play, has_acknowledged
from sales.accounts.selectors.players import standing_purchases
from sales.till.selectors.receipts import holdings
from verification.claims.models import Claim
from verification.claims.selectors.game_in_play import GameInPlay
from verification.claims.shapes import UNACKNOWLEDGED


def earlier_claim(in_play: GameInPlay, claim: Claim, face: DealtFace) -> int | None:
    """Return the id of the first other claim that this account made in the game."""
    theirs = Claim.objects.filter(part__game=in_play.game, dealt__account=face.account_id)
    return theirs.exclude(id=claim.id or 0).values_list("id", flat=True).first()


def show_account(in_play: GameInPlay, claim: Claim, face: DealtFace) -> None:
    """Take the account's purchases as the claim's proof.

    A ticket on the account is the player's own, so it counts as signed.
    """
    sales = standing_purchases(face.account_id).filter(session=in_play.session)
    numbers = list(sales.values_list("number", flat=True))
    held = holdings(in_play.session.id, numbers).products
    claim.receipts = sorted({*claim.receipts, *numbers})
    claim.ticket_signed |= any(held[code] for code in in_play.game.tickets)


def face_fault(in_play: GameInPlay, face: DealtFace) -> str | None:
    """Return why a dealt face cannot win, or None if it can."""
    if not faces_in_play().filter(id=face.id).exists():
        return "This face was voided or refunded."
    if not has_acknowledged(face.account_id, in_play.game.id, in_play.calls):
        return UNACKNOWLEDGED
    return None
