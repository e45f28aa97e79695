"""What is different about a claim on a dealt face: the account is its player and its proof."""

from sales.models import DealtFace
from sales.selectors.dealt import faces_in_play, has_acknowledged
from sales.selectors.players import standing_purchases
from sales.selectors.receipts import holdings
from verification.models import Claim
from verification.selectors.table import Table
from verification.shapes.claims import UNACKNOWLEDGED


def earlier_claim(table: Table, claim: Claim, face: DealtFace) -> int | None:
    theirs = Claim.objects.filter(part__game=table.game, dealt__account=face.account_id)
    return theirs.exclude(id=claim.id or 0).values_list("id", flat=True).first()


def show_account(table: Table, claim: Claim, face: DealtFace) -> None:
    """A ticket on the account is the player's own, so there is no signature to ask for."""
    sales = standing_purchases(face.account_id).filter(session=table.session)
    numbers = list(sales.values_list("number", flat=True))
    held = holdings(table.session.id, numbers).products
    claim.receipts = sorted({*claim.receipts, *numbers})
    claim.ticket_signed |= any(held[code] for code in table.game.tickets)


def face_fault(table: Table, face: DealtFace) -> str | None:
    if not faces_in_play().filter(id=face.id).exists():
        return "This face was voided or refunded."
    if not has_acknowledged(face.account_id, table.game.id, table.calls):
        return UNACKNOWLEDGED
    return None
