"""These selectors read what a player holds over all their receipts, and what must stay so."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from django.db.models import Q, Sum

from core.errors import Refusal
from games.selectors.play import Progress
from sales.till.models.floor_sales import FloorLine
from sales.till.models.sales import Sale, SaleLine, SoldAs
from sales.till.rules.terms import lacking
from sales.till.selectors.receipts import held_lines
from sales.till.selectors.trade_ins import cards_held
from sessions.models import Offer
from sessions.terms import if_lower, needs_words


def later_price(offer: Offer) -> int | None:
    return if_lower(offer.later_price_cents, offer.price_cents)


def trade_in_price(offer: Offer) -> int | None:
    return if_lower(offer.trade_in_cents, offer.price_cents)


def lower_prices(offer: Offer) -> dict[SoldAs, int]:
    prices = {SoldAs.LATER: later_price(offer), SoldAs.TRADE_IN: trade_in_price(offer)}
    return {sold_as: cents for sold_as, cents in prices.items() if cents is not None}


def earlier_prices(offer: Offer) -> list[int]:
    """Return the other prices that it has had in its session, which amendments replaced."""
    amendments = offer.session.amendments.all() if offer.session.amendment_count else []
    replaced = (each.old_prices_cents.get(offer.code) for each in amendments)
    return [cents for cents in dict.fromkeys(replaced) if cents not in (None, offer.price_cents)]


def has_terms(offer: Offer) -> bool:
    """Say whether selling this depends on what the player already holds."""
    return bool(offer.needs) or (offer.later_price_cents, offer.trade_in_cents) != (None, None)


def takes_trade_ins(offer: Offer, played: Progress | None) -> bool:
    """Say whether its cards can be traded in now. A pre-call does not count as play."""
    return trade_in_price(offer) is not None and bool(played and played.on_sale and not played.gone)


def lines_of_player(shown: Sequence[Sale], account_id: int | None = None) -> list[SaleLine]:
    """Return the lines of every receipt that is tied to these, by a receipt or by an account."""
    if not shown:
        return []
    firsts = {sale.first_sale_id or sale.id for sale in shown}
    accounts = {account_id, *(sale.player_id for sale in shown)} - {None}
    theirs = Q(sale__in=firsts) | Q(sale__first_sale__in=firsts) | Q(sale__player__in=accounts)
    lines = held_lines().filter(theirs, sale__session=shown[0].session_id)
    return list(lines.select_related("sale"))


def held_on(lines: Iterable[SaleLine]) -> Counter[str]:
    held: Counter[str] = Counter()
    for line in lines:
        held[line.product] += line.held
    return +held


def tradable(lines: Iterable[SaleLine], *, electronic: bool) -> list[SaleLine]:
    """List the lines that a trade-in takes from, in turn. Paper is traded only for paper."""
    alike = [line for line in lines if line.held and line.sale.electronic == electronic]
    return sorted(alike, key=lambda line: (line.sold_as != SoldAs.TRADE_IN, -line.unit_cents))


def broken_terms(
    offers: Mapping[str, Offer],
    sale: Sale,
    taken: Mapping[int, int],
    still_to_play: Collection[str],
) -> Refusal | None:
    """Return why this sale's buyer cannot give back these units, which are keyed by line id.

    They would keep a lower price, or one of `still_to_play`, without what it was sold on.
    """
    if not any(map(has_terms, offers.values())):
        return None
    lines = lines_of_player([sale])
    going = {line.product for line in lines if taken.get(line.id)}
    cards = cards_held(lines)
    # A card that came by a trade-in counts at the price of the one that was first bought.
    kept = [
        (line, first.sold_as)
        for line in lines
        for first, *_ in cards[line.id][: line.held - taken.get(line.id, 0)]
    ]
    paid_in_full = {line.product for line, sold_as in kept if not sold_as}
    left = held_on(lines)
    for line in lines:
        left[line.product] -= taken.get(line.id, 0)
    for line, sold_as in dict.fromkeys(kept):
        number = line.sale.number
        if sold_as == SoldAs.LATER and line.product in going - paid_in_full:
            message = f"Receipt {number} has a cheaper {line.name}, which must come back first."
            return Refusal("cheaper_first", message, receipt=number)
        needed = {c: n for c, n in offers[line.product].needed.items() if c in going}
        if line.product in still_to_play and (short := lacking(needed, left)):
            names = {code: offer.name for code, offer in offers.items()}
            return Refusal(
                "still_needed",
                f"{line.name} on receipt {number} needs {needs_words(short, names)}, "
                "so it must come back too.",
                receipt=number,
            )
    return None


def traded_paper(session_id: int) -> Counter[str]:
    """Count the paper that was traded in, by product code. The hall keeps it as spoiled."""
    at_tills = SaleLine.objects.filter(
        sale__session=session_id, sale__voided_at=None, sale__electronic=False
    )
    on_floor = FloorLine.objects.filter(report__session=session_id, report__voided_at=None)
    traded: Counter[str] = Counter()
    for lines in (at_tills, on_floor):
        sums = lines.filter(sold_as=SoldAs.TRADE_IN).order_by().values_list("product")
        traded.update(dict(sums.annotate(Sum("quantity"))))
    return traded
