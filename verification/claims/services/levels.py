"""These helpers check what a card was bought as: its pay level, and the games it covers."""

from core.errors import Refusal
from core.words import listed
from sales.stock.models.braille import BrailleLoan
from sales.stock.selectors.braille import loans_in
from sales.till.models.floor_sales import FloorLine
from sales.till.selectors.floor_sales import runners_due
from sessions.models.catalogue import ProductKind
from verification.claims.models import Claim
from verification.claims.rules.eligibility import plays_this_game
from verification.claims.selectors.game_in_play import GameInPlay
from verification.claims.shapes import Card, FaceToFind


def braille_loan(in_play: GameInPlay, number: int) -> BrailleLoan:
    loan = loans_in(in_play.session.id).filter(card__number=number).first()
    if loan is None:
        raise Refusal("not_lent", f"Braille card {number} was not handed out in this session.")
    if in_play.game.dual or in_play.game.played_on == "devices":
        raise Refusal("not_lent", f"{in_play.game.name} cannot be played on a Braille card.")
    return loan


def _bought_with_braille(in_play: GameInPlay, claim: Claim, number: int) -> list[str]:
    """Return this game's products on the receipt that the Braille card was lent on.

    That receipt is added to the claim as its proof of purchase.
    """
    sale = braille_loan(in_play, number).sale
    claim.receipts = sorted({*claim.receipts, sale.number})
    held = {line.product for line in sale.lines.all() if line.held}
    if bought := [code for code in in_play.game.products if code in held]:
        return bought
    raise Refusal("not_lent", f"That card is on receipt {sale.number}, which lacks this game.")


def _level_of(in_play: GameInPlay, claim: Claim, face: Claim, named: FaceToFind) -> tuple[int, int]:
    if named.braille:
        codes = _bought_with_braille(in_play, claim, named.face_number)
    elif face.dealt:
        codes = [face.dealt.line.product]
    else:
        codes = [code for code in in_play.game.products if named.product in (None, code)]
    found = {in_play.offers[code].level for code in codes}
    if len(found) != 1 and not named.braille:
        choices = [{"product": c, "name": in_play.offers[c].name} for c in in_play.game.products]
        raise Refusal("which_paper", "Say which paper this face is on.", papers=choices)
    return min(found)


def read_level(in_play: GameInPlay, claim: Claim, card: Card) -> None:
    """Set the claim's pay level, which for several faces is the lowest of theirs.

    The checker gives the level for paper. The hall already knows it for a device or a Braille card.
    """
    claim.pay_level_bp, claim.minimum_payout_cents = min(
        _level_of(in_play, claim, face, named)
        for face, named in zip(claim.faces, (card, *card.others), strict=True)
    )


def _may_be_from_a_runner(in_play: GameInPlay, products: list[str]) -> bool:
    """Tell whether a runner has reported selling any of these, or has yet to report."""
    reported = FloorLine.objects.filter(
        report__session=in_play.session, report__voided_at=None, product__in=products
    )
    return reported.exists() or bool(runners_due(in_play.game))


def require_level_paid_for(in_play: GameInPlay, claim: Claim) -> None:
    """Refuse a card whose receipt is for another pay level.

    Paper bought on the floor has no receipt. So a card without one is not refused, nor is one of
    a level that runners have sold, since its player may have bought at the till as well.
    """
    levels = {code: in_play.offers[code].level for code in in_play.game.products}
    held = in_play.held_by(claim) if len(set(levels.values())) > 1 and not claim.dealt else None
    bought = sorted(held.codes & levels.keys()) if held else []
    claimed = claim.pay_level_bp, claim.minimum_payout_cents
    alike = [code for code, level in levels.items() if level == claimed]
    if bought and set(bought).isdisjoint(alike) and not _may_be_from_a_runner(in_play, alike):
        names = listed([in_play.offers[code].name for code in bought])
        raise Refusal("wrong_level", f"That receipt is for {names}. Check the card's level.")


def barred_as_partial(in_play: GameInPlay, claim: Claim) -> bool:
    """Tell whether the player paid for only a part of the session that leaves out this game."""
    partial = {code for code, offer in in_play.offers.items() if offer.partial}
    held = in_play.held_by(claim) if partial and not claim.dealt else None
    if held is None or held.book_seen:
        return False
    books = {
        code for code, offer in in_play.offers.items() if offer.kind == ProductKind.REGULAR_BOOK
    }
    return not plays_this_game(
        held=held.codes, game=in_play.game.products, partial=partial, regular_books=books
    )
