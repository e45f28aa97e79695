"""What a card was bought as: its pay level, a Braille card's receipt, and a drop-in's games."""

from hall.errors import Refusal
from hall.words import listed
from sales.models import BrailleLoan
from sales.selectors.braille import loans_in
from sessions.models.catalogue import ProductKind
from verification.models import Claim
from verification.rules.eligibility import plays_this_game
from verification.selectors.table import Table
from verification.shapes.claims import Card


def braille_loan(table: Table, number: int) -> BrailleLoan:
    loan = loans_in(table.session.id).filter(card__number=number).first()
    if loan is None:
        raise Refusal("not_lent", f"Braille card {number} was not handed out in this session.")
    if table.game.dual or table.game.played_on == "devices":
        raise Refusal("not_lent", f"{table.game.name} cannot be played on a Braille card.")
    return loan


def _bought_with_braille(table: Table, claim: Claim, number: int) -> list[str]:
    """The receipt that the card was lent on is its proof of purchase."""
    sale = braille_loan(table, number).sale
    claim.receipts = sorted({*claim.receipts, sale.number})
    held = {line.product for line in sale.lines.all() if line.held}
    if bought := [code for code in table.game.products if code in held]:
        return bought
    raise Refusal("not_lent", f"That card is on receipt {sale.number}, which lacks this game.")


def read_level(table: Table, claim: Claim, card: Card) -> None:
    """The checker gives it for paper. The hall knows it for a device or a Braille card."""
    if card.braille:
        codes = _bought_with_braille(table, claim, card.face_number)
    elif claim.dealt:
        codes = [claim.dealt.line.product]
    else:
        codes = [code for code in table.game.products if card.product in (None, code)]
    found = {table.offers[code].level for code in codes}
    if len(found) != 1 and not card.braille:
        choices = [{"product": c, "name": table.offers[c].name} for c in table.game.products]
        raise Refusal("which_paper", "Say which paper this face is on.", papers=choices)
    claim.pay_level_bp, claim.minimum_payout_cents = min(found)


def require_level_paid_for(table: Table, claim: Claim) -> None:
    """Paper bought on the floor has no receipt, so only a receipt that differs is refused."""
    levels = {code: table.offers[code].level for code in table.game.products}
    held = table.held_by(claim) if len(set(levels.values())) > 1 and not claim.dealt else None
    bought = sorted(held.codes & levels.keys()) if held else []
    if bought and (claim.pay_level_bp, claim.minimum_payout_cents) not in map(levels.get, bought):
        names = listed([table.offers[code].name for code in bought])
        raise Refusal("wrong_level", f"That receipt is for {names}. Check the card's level.")


def barred_as_partial(table: Table, claim: Claim) -> bool:
    partial = {code for code, offer in table.offers.items() if offer.partial}
    held = table.held_by(claim) if partial and not claim.dealt else None
    if held is None or held.book_seen:
        return False
    books = {code for code, offer in table.offers.items() if offer.kind == ProductKind.REGULAR_BOOK}
    return not plays_this_game(
        held=held.codes, game=table.game.products, partial=partial, regular_books=books
    )
