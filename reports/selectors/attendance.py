"""These selectors count who came. A book handed back after play stopped still counts."""

from collections import Counter

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Sum

from refunds.models import RefundLine
from sales.till.models.floor_sales import FloorLine
from sales.till.models.sales import SaleLine
from sales.till.selectors.receipts import floor_books
from sessions.models import BingoSession
from sessions.models.catalogue import ProductKind


def first_books(sessions: QuerySet[BingoSession]) -> QuerySet[SaleLine]:
    """Return the lines that sold a first regular book. Each sale among them is one player."""
    handed_back_later = RefundLine.objects.filter(
        sold=OuterRef("id"), refund__at__gt=F("refund__session__ended_at")
    )
    return SaleLine.objects.filter(
        Q(returned__lt=F("quantity")) | Exists(handed_back_later),
        kind=ProductKind.REGULAR_BOOK,
        sale__session__in=sessions,
        sale__voided_at=None,
        sale__book_sale=None,
        sale__book_seen=False,
    ).order_by()


def books_on_floor(sessions: QuerySet[BingoSession]) -> QuerySet[FloorLine]:
    return floor_books().filter(report__session__in=sessions).order_by()


def players_by_session(sessions: QuerySet[BingoSession]) -> Counter[int]:
    at_tills = first_books(sessions).values_list("sale__session_id")
    on_floor = books_on_floor(sessions).values_list("report__session_id")
    players = Counter(dict(at_tills.annotate(Count("sale_id", distinct=True))))
    return players + Counter(dict(on_floor.annotate(Sum("quantity"))))


def players_at(session: BingoSession) -> int:
    return players_by_session(BingoSession.objects.filter(id=session.id)).total()
