"""This module turns a basket into priced lines, and applies the rules of selling to them."""

from collections.abc import Mapping, Sequence

from core.errors import Refusal
from core.money import dollars
from games.models import Game
from games.selectors.play import progress_by_product
from hall.house_rules import HouseRules
from sales.goods.rules import Taxed, tax_by_line
from sales.till.models.sales import Sale, SaleLine, SoldAs
from sales.till.rules.pricing import Priced, price_package
from sales.till.selectors.terms import earlier_prices, lower_prices
from sessions.models import BingoSession, Offer, Product
from sessions.models.catalogue import ProductKind

# These are quantities, by product code and then by price in cents.
ByPrice = Mapping[str, Mapping[int, int]]


def price_basket(
    session: BingoSession,
    offers: Mapping[str, Offer],
    items: Mapping[str, int],
    packages: Mapping[str, int],
    lower: Sequence[Priced],
) -> list[SaleLine]:
    plans = {plan.code: plan for plan in session.packages}
    if unknown := [*items.keys() - offers.keys(), *packages.keys() - plans.keys()]:
        raise not_sold(session, unknown[0])
    prices = {code: offer.price_cents for code, offer in offers.items()}
    lines = [
        _line(offers[each.product], each, count, plans[code].name)
        for code, count in packages.items()
        for each in price_package(plans[code].items, plans[code].price_cents, prices)
    ]
    lines += [
        _line(offer, Priced(code, items[code], offer.price_cents))
        for code, offer in offers.items()
        if code in items
    ]
    return lines + [_line(offers[each.product], each) for each in lower]


def at_lower_prices(
    session: BingoSession,
    offers: Mapping[str, Offer],
    *,
    later_items: Mapping[str, int] | None,
    trade_ins: Mapping[str, int] | None,
) -> list[Priced]:
    """Price what a seller says was sold after a player's first, or as a trade-in."""
    priced = []
    for sold_as, quantities in ((SoldAs.LATER, later_items), (SoldAs.TRADE_IN, trade_ins)):
        for code, quantity in (quantities or {}).items():
            if not quantity:
                continue
            if code not in offers:
                raise not_sold(session, code)
            cents = lower_prices(offers[code]).get(sold_as)
            if cents is None:
                what = "later" if sold_as == SoldAs.LATER else "trade-in"
                raise Refusal("not_sold", f"{offers[code].name} has no {what} price tonight.")
            priced.append(Priced(code, quantity, cents, sold_as))
    return priced


def at_earlier_prices(
    session: BingoSession, offers: Mapping[str, Offer], earlier_items: ByPrice | None
) -> list[Priced]:
    """Price what a seller says was sold before an amendment, at a price that it then had."""
    priced = [
        Priced(code, quantity, cents)
        for code, quantities in (earlier_items or {}).items()
        for cents, quantity in quantities.items()
        if quantity
    ]
    for each in priced:
        if (offer := offers.get(each.product)) is None:
            raise not_sold(session, each.product)
        if each.unit_cents not in earlier_prices(offer):
            message = f"{offer.name} had no earlier price of {dollars(each.unit_cents)} tonight."
            raise Refusal("not_sold", message)
    return priced


def add_tax(session: BingoSession, offers: Mapping[str, Offer], lines: Sequence[SaleLine]) -> None:
    goods = [line for line in lines if line.is_goods]
    for line in goods:
        offer = offers[line.product]
        line.tax_bp, line.tax_included = offer.tax_bp_on(session.business_date), offer.tax_included
    taxed = [Taxed(line.amount_cents, line.tax_bp, line.tax_included) for line in goods]
    for line, cents in zip(goods, tax_by_line(taxed), strict=True):
        line.tax_cents = cents


def _line(offer: Offer, priced: Priced, times: int = 1, package: str = "") -> SaleLine:
    return SaleLine(
        product=offer.code,
        name=offer.name,
        kind=offer.kind,
        package=package,
        quantity=priced.quantity * times,
        unit_cents=priced.unit_cents,
        sold_as=priced.sold_as,
    )


def check_on_sale(
    session: BingoSession, lines: Sequence[SaleLine], electronic: bool = False
) -> None:
    """Refuse a line that is not on sale, and note on each line the pages already missed."""
    progress = progress_by_product(session.id)
    only = "on paper" if electronic else "on devices"
    for line in (each for each in lines if not each.is_goods):
        played = progress.get(line.product)
        if played is None:
            raise Refusal("off_sale", f"{line.name} has no game in this session. Take it out.")
        if played.opens_with and played.held_back:
            message = f"{line.name} goes on sale when {played.opens_with.name} starts."
            raise Refusal("not_on_sale_yet", message, product=line.product)
        if played.closes_with.status == Game.Status.SKIPPED:
            message = f"{line.name} is off sale: {played.closes_with.name} will not be played."
            raise Refusal("off_sale", message, product=line.product)
        if not played.on_sale:
            raise Refusal(
                "off_sale",
                f"{line.name} went off sale when {played.closes_with.name} started. "
                f"Take {line.package or 'it'} out of the basket.",
                product=line.product,
            )
        if not played.sells_as(electronic=electronic):
            raise Refusal("wrong_medium", f"{line.name} is played only {only}. Take it out.")
        line.missed = played.gone


def require_book(offers: Mapping[str, Offer], lines: Sequence[SaleLine], *, shown: bool) -> None:
    if any(line.is_regular_book for line in lines):
        return
    for line in lines:
        if offers[line.product].needs_book:
            advice = (
                "That receipt has none, or it was refunded. Add one."
                if shown
                else "Add one or scan tonight's receipt."
            )
            raise Refusal("book_needed", f"{line.name} needs a regular book. {advice}")


def require_minimum(
    rules: HouseRules, offers: Mapping[str, Offer], lines: Sequence[SaleLine]
) -> None:
    """Refuse a first purchase below the minimum, unless it is for only part of the session.

    Goods do not count towards it, and can be bought without it.
    """
    lines = [line for line in lines if not line.is_goods]
    if not lines:
        return
    whole_books = [
        each for each in lines if each.is_regular_book and not offers[each.product].partial
    ]
    if not whole_books and any(offers[line.product].partial for line in lines):
        return
    books_only = rules.minimum_counts == "regular_books"
    spent = sum(line.amount_cents for line in lines)
    if books_only:  # At list price, so that a package's discount does not put its book short.
        spent = sum(offers[book.product].price_cents * book.quantity for book in whole_books)
    if spent < (minimum := rules.minimum_purchase_cents):
        raise Refusal(
            "below_minimum",
            f"A player's first purchase must come to {dollars(minimum)}"
            f"{' in regular books' if books_only else ''}. "
            f"Add {dollars(minimum - spent)} more, or scan tonight's receipt.",
        )


def require_whole_book_for_tickets(
    offers: Mapping[str, Offer], lines: Sequence[SaleLine], book_sale: Sale | None
) -> None:
    """Refuse a ticket to someone who has only partial books, because it could not win."""
    shown = [*lines, *(book_sale.lines.all() if book_sale else ())]
    books = [offers[line.product] for line in shown if line.is_regular_book and line.held]
    for line in lines:
        if line.kind == ProductKind.TICKET and books and all(book.partial for book in books):
            raise Refusal("whole_book_needed", f"{line.name} needs a book for the whole session.")


def make_free(session: BingoSession, lines: Sequence[SaleLine]) -> None:
    linked = {code for game in session.games.exclude(link="") for code in game.products}
    for line in lines:
        if line.kind == ProductKind.TICKET or line.product in linked:
            raise Refusal("not_free", f"{line.name} plays for others' money, so it must be bought.")
        if line.is_goods:
            raise Refusal("not_free", f"{line.name} is no card. Only cards can be given away.")
        line.unit_cents = 0


def not_sold(session: BingoSession, code: str) -> Refusal:
    """Word the refusal of an item by its product's name, since staff never see a code."""
    name = Product.objects.filter(code=code).values_list("name", flat=True).first()
    what = name or "one of those items"
    return Refusal("not_sold", f"{session.name} does not sell {what}. Take it out.")
