"""This module applies products' terms to a sale: later prices, needs and trade-ins."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import copy

from django.db.models import F

from core.commands import note
from core.errors import BadInput, Refusal
from sales.till.models.sales import Sale, SaleLine, SoldAs, TradedFace, TradeIn
from sales.till.rules.terms import at_later_price, lacking
from sales.till.selectors.faces import keyed_faces
from sales.till.selectors.terms import held_on, later_price, tradable
from sessions.models import Offer, Product
from sessions.terms import needs_words


def step_down(
    offers: Mapping[str, Offer], lines: Sequence[SaleLine], earlier: Sequence[SaleLine]
) -> Iterator[SaleLine]:
    """Yield the lines, with those after the player's first at the later price.

    One in a package keeps the package's price, and counts as the first.
    """
    held = held_on([*earlier, *(line for line in lines if line.package)])
    for line in lines:
        cents = later_price(offers[line.product])
        if cents is None or line.package or line.sold_as:
            yield line
            continue
        later = copy(line)
        later.quantity = at_later_price(line.quantity, held=held[line.product])
        later.unit_cents, later.sold_as = cents, SoldAs.LATER
        line.quantity -= later.quantity
        yield from (each for each in (line, later) if each.quantity)


def require_needs(
    offers: Mapping[str, Offer], lines: Sequence[SaleLine], earlier: Sequence[SaleLine]
) -> None:
    bought = [line for line in lines if line.sold_as != SoldAs.TRADE_IN]
    for line in bought:
        needed = offers[line.product].needed
        if needed and (short := lacking(needed, held_on([*earlier, *bought]))):
            names = dict(Product.objects.values_list("code", "name"))
            names |= {code: offer.name for code, offer in offers.items()}
            message = f"{line.name} needs {needs_words(short, names)}."
            raise Refusal("product_needed", message, product=line.product, needs=short)


def cards_handed_back(
    lines: Sequence[SaleLine], earlier: Sequence[SaleLine], *, electronic: bool
) -> list[TradeIn]:
    """Return an unsaved record for each earlier line that these trade-ins take cards from."""
    records = []
    for line in (each for each in lines if each.sold_as == SoldAs.TRADE_IN):
        if line.missed:
            message = f"{line.missed[0]} has started, so {line.name} can no longer be traded in."
            raise Refusal("already_played", message)
        left = line.quantity
        for old in tradable(earlier, electronic=electronic):
            if old.product == line.product and (taken := min(left, old.held)):
                records.append(TradeIn(line=old, quantity=taken))
                left -= taken
        if left:
            held = line.quantity - left
            count = f"Only {held}" if held else "None"
            raise Refusal("not_held", f"{count} of {line.name} can be traded in.")
    return records


def spoil(sale: Sale, records: Sequence[TradeIn], keyed: Mapping[str, Sequence[int]]) -> None:
    """Take the cards that were handed back off their receipts, so that they cannot win."""
    if keyed and (sale.electronic or not records):
        raise BadInput.at("traded_faces", "Face numbers are only for paper that is traded in.")
    if not records:
        return
    paper: Counter[str] = Counter()
    for record in records:
        record.sale = sale
        paper[record.line.product] += record.quantity
        SaleLine.objects.filter(id=record.line_id).update(traded=F("traded") + record.quantity)
    TradeIn.objects.bulk_create(records)
    TradedFace.objects.bulk_create(
        TradedFace(sale=sale, game=game, product=product, number=number)
        for game, product, number in keyed_faces(sale.session, paper, keyed, "traded_faces")
    )
    note(trade_ins=paper)


def give_back_traded(sale: Sale) -> None:
    """Undo a voided sale's trade-ins: the player has their old cards again."""
    for record in sale.trade_ins.all():
        SaleLine.objects.filter(id=record.line_id).update(traded=F("traded") - record.quantity)
