"""This command lends Braille cards in place of paper."""

from collections.abc import Sequence

from core import clock
from core.commands import command, note
from core.errors import Refusal, find
from games.models import BrailleCard
from hall.staff.models import Staff
from sales.stock.models.braille import BrailleLoan
from sales.stock.selectors.braille import loans_in
from sales.till.models.sales import Sale
from sales.till.selectors.receipts import get_sale, require_standing
from sessions.selectors.sessions import require_open


@command("braille.lent")
def lend_cards(*, actor: Staff | None, receipt: str | int, cards: Sequence[int]) -> Sale:
    """Lend Braille cards against a receipt, up to the number of faces a page that it paid for."""
    sale = get_sale(receipt)
    require_open(sale.session)
    require_standing(sale)
    faces = dict(sale.session.offers.values_list("code", "faces_per_page"))
    lines = list(sale.lines.all())
    books = sum(line.held * faces[line.product] for line in lines if line.is_regular_book)
    most = books or max(line.held * faces[line.product] for line in lines)
    if sale.electronic or sale.braille_loans.count() + len(set(cards)) > most:
        paid = "no paper" if sale.electronic or not most else f"{most} faces a game"
        raise Refusal("too_many_cards", f"Receipt {sale.number} paid for {paid}. Sell more first.")
    for number in sorted(set(cards)):
        card = find(
            BrailleCard.objects.filter(retired=False),
            f"Braille card {number} in use",
            number=number,
        )
        if out := loans_in(sale.session_id).filter(card=card).first():
            raise Refusal("card_out", f"Braille card {number} is out on receipt {out.sale.number}.")
        BrailleLoan.objects.create(card=card, sale=sale, at=clock.now(), actor=actor)
    note(session_id=sale.session_id, receipt=sale.number, cards=cards)
    return sale
