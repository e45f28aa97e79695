"""These selectors gather everything that a till shows, except its own basket."""

from collections import Counter
from collections.abc import Mapping, Sequence

from games.models import BrailleCard
from games.selectors.play import Progress, progress_by_product
from sales.door.selectors import age_check
from sales.till.models.sales import SoldAs, line_label
from sales.till.rules.keys import assign_keys
from sales.till.rules.pricing import price_package
from sales.till.selectors.prices import coming_sessions, names_needed, terms_of
from sales.till.selectors.terms import later_price, takes_trade_ins, trade_in_price
from sales.till.shapes.till import (
    GoingOffSale,
    Till,
    TillNeed,
    TillPackage,
    TillProduct,
    TillSession,
    TillTradeIn,
)
from sales.till.ticket_counter import ticket_counter
from sessions.models import BingoSession, Offer
from sessions.plans import PackagePlan
from sessions.selectors.sessions import open_sessions
from sessions.shapes.sessions import ScheduledSession, Session

OFFERED_TO_OPEN = 3


def till_now() -> Till:
    return Till(
        sessions=[_selling(session) for session in open_sessions()],
        can_open=[
            ScheduledSession(
                session_type=each.session_type.code,
                name=each.name,
                business_date=each.business_date,
                starts_at=each.starts_at,
                session=None,
            )
            for each in coming_sessions()[:OFFERED_TO_OPEN]
        ],
        age_check=age_check(),
        has_braille=BrailleCard.objects.filter(retired=False).exists(),
    )


def _selling(session: BingoSession) -> TillSession:
    progress = progress_by_product(session.id)
    offers = list(session.offers.all())
    trade_in_cents = {
        offer.code: cents
        for offer in offers
        if (cents := trade_in_price(offer)) is not None and offer.code in progress
    }
    keys = assign_keys(
        {offer.code: offer.position for offer in offers},
        packages=[plan.code for plan in session.packages],
        trade_ins=list(trade_in_cents),
        goods=[offer.code for offer in offers if offer.is_goods],
    )
    on_sale = {code for code, played in progress.items() if played.on_sale}
    on_sale |= {offer.code for offer in offers if offer.is_goods}
    names = names_needed(offers)
    waiting = {c: p.opens_with.name for c, p in progress.items() if p.opens_with and p.held_back}
    products = [
        TillProduct(
            code=offer.code,
            name=offer.name,
            kind=offer.kind,
            heading=offer.heading,
            price_cents=offer.price_cents,
            needs_book=offer.needs_book,
            partial=offer.partial,
            key=keys.products.get(offer.code, ""),
            on_sale=offer.code in on_sale,
            sold_from=waiting.get(offer.code, ""),
            missed=progress[offer.code].gone if offer.code in progress else [],
            **_paper(progress.get(offer.code)),
            later_price_cents=later_price(offer),
            needs=[
                TillNeed(product=code, name=names.get(code, code), quantity=quantity)
                for code, quantity in offer.needed.items()
            ],
            tax_bp=offer.tax_bp_on(session.business_date),
            tax_included=offer.tax_included,
            barcode=offer.barcode,
            terms=terms_of(offer, offer.price_cents, names, session.business_date),
        )
        for offer in offers
    ]
    return TillSession(
        **dict(Session.model_validate(session)),
        minimum_purchase_cents=session.rules.minimum_purchase_cents,
        minimum_counts=session.rules.minimum_counts,
        tickets_need_whole_book=not session.rules.partial_books_win_lucky_pots,
        us_rate_cents=session.rules.us_rate_cents,
        products=products,
        packages=[
            TillPackage(
                **dict(plan),
                goods_cents=_goods_in(plan, offers),
                key=keys.packages[plan.code],
                on_sale=set(plan.items) <= on_sale,
            )
            for plan in session.packages
        ],
        trade_ins=[
            TillTradeIn(
                code=offer.code,
                name=line_label(offer.name, SoldAs.TRADE_IN),
                price_cents=trade_in_cents[offer.code],
                key=keys.trade_ins.get(offer.code, ""),
                games={game.code: game.name for game in progress[offer.code].games},
                on_sale=takes_trade_ins(offer, progress[offer.code]),
            )
            for offer in offers
            if offer.code in trade_in_cents
        ],
        raffles=ticket_counter().shelf(session),
        going_off_sale=_going_next(
            [each for each in products if each.on_sale and each.code in progress], progress
        ),
    )


def _paper(played: Progress | None) -> dict[str, str]:
    """Return the colour that a cashier sees on the pile, which for a book is its top page's."""
    games = () if played is None or played.is_ticket else played.games
    colours = [game.colour.lower() for game in games if game.played_on != "devices"]
    top = next(iter(colours), "")
    on_top = " on top" if top and len(set(colours)) > 1 else ""
    return {"colour": top, "colour_words": top.capitalize() + on_top}


def _goods_in(plan: PackagePlan, offers: Sequence[Offer]) -> Counter[str]:
    goods = {offer.code for offer in offers if offer.is_goods}
    cents: Counter[str] = Counter()
    if goods & plan.items.keys():
        prices = {offer.code: offer.price_cents for offer in offers}
        for each in price_package(plan.items, plan.price_cents, prices):
            if each.product in goods:
                cents[each.product] += each.quantity * each.unit_cents
    return cents


def _going_next(
    products: Sequence[TillProduct], progress: Mapping[str, Progress]
) -> GoingOffSale | None:
    closing = [(progress[product.code].closes_with, product.name) for product in products]
    if not closing:
        return None
    first = min((game for game, _ in closing), key=lambda game: game.position)
    return GoingOffSale(game=first.name, products=[name for game, name in closing if game == first])
