"""Turning what was asked for into priced lines, under the rules of selling."""

from collections.abc import Mapping, Sequence

from games.selectors.play import progress_by_product
from hall.errors import BadInput, Refusal
from sales.models import SaleLine
from sales.rules.pricing import Priced, price_package
from sessions.models import BingoSession, Offer


def price_basket(
    session: BingoSession,
    offers: Mapping[str, Offer],
    items: Mapping[str, int],
    packages: Mapping[str, int],
) -> list[SaleLine]:
    if not items and not packages:
        raise BadInput("empty_basket", "The basket is empty. Add something first.")
    plans = {plan.code: plan for plan in session.packages}
    for code in [*items.keys() - offers.keys(), *packages.keys() - plans.keys()]:
        raise Refusal("not_sold", f"{session.name} does not sell “{code}”. Take it out.")
    prices = {code: offer.price_cents for code, offer in offers.items()}
    lines = [
        _line(offers[each.product], each, count, plans[code].name)
        for code, count in packages.items()
        for each in price_package(plans[code].items, plans[code].price_cents, prices)
    ]
    return lines + [
        _line(offer, Priced(code, items[code], offer.price_cents))
        for code, offer in offers.items()
        if code in items
    ]


def _line(offer: Offer, priced: Priced, times: int = 1, package: str = "") -> SaleLine:
    return SaleLine(
        product=offer.code,
        name=offer.name,
        kind=offer.kind,
        package=package,
        quantity=priced.quantity * times,
        unit_cents=priced.unit_cents,
    )


def check_on_sale(
    session: BingoSession, lines: Sequence[SaleLine], electronic: bool = False
) -> None:
    """Also notes on each line the pages that a latecomer has missed."""
    progress = progress_by_product(session.id)
    only = "on paper" if electronic else "on devices"
    for line in lines:
        played = progress.get(line.product)
        if played is None:
            raise Refusal("off_sale", f"{line.name} has no game in this session. Take it out.")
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
