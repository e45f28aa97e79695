"""These selectors gather everything that a till shows, except its own basket."""

from collections.abc import Mapping, Sequence

from games.models import BrailleCard
from games.selectors.play import Progress, progress_by_product
from sales.door.selectors import age_check
from sales.till.rules.keys import assign_keys
from sales.till.selectors.prices import coming_sessions
from sales.till.shapes.till import GoingOffSale, Till, TillPackage, TillProduct, TillSession
from sessions.models import BingoSession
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
    keys, package_keys = assign_keys(
        {offer.code: offer.position for offer in offers}, [plan.code for plan in session.packages]
    )
    on_sale = {code for code, played in progress.items() if played.on_sale}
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
            key=keys.get(offer.code, ""),
            on_sale=offer.code in on_sale,
            sold_from=waiting.get(offer.code, ""),
            missed=progress[offer.code].gone if offer.code in progress else [],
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
                **dict(plan), key=package_keys[plan.code], on_sale=set(plan.items) <= on_sale
            )
            for plan in session.packages
        ],
        going_off_sale=_going_next([each for each in products if each.on_sale], progress),
    )


def _going_next(
    products: Sequence[TillProduct], progress: Mapping[str, Progress]
) -> GoingOffSale | None:
    closing = [(progress[product.code].closes_with, product.name) for product in products]
    if not closing:
        return None
    first = min((game for game, _ in closing), key=lambda game: game.position)
    return GoingOffSale(game=first.name, products=[name for game, name in closing if game == first])
