"""This selector compares the paper that went out with what was sold and refunded."""

from core.database.reading import consistent_read
from refunds.selectors.paper import refunded_from_the_floor
from sales.stock.selectors.paper_flags import paper_flags
from sales.stock.selectors.stock import paper_held, paper_tallies
from sales.stock.shapes.stock import FloorRefund, SessionPaper
from sessions.models import BingoSession


@consistent_read()
def paper_of(session: BingoSession) -> SessionPaper:
    refunded = refunded_from_the_floor(session.id)
    return SessionPaper(
        held=paper_held(session.id),
        tallies=paper_tallies(session),
        floor_refunds=[
            FloorRefund(product=offer.code, product_name=offer.name, refunded=refunded[offer.code])
            for offer in session.offers.filter(code__in=refunded)
        ],
        flags=paper_flags(session.id),
    )
