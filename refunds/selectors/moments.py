"""These selectors find the moment at which a refund is valued, and what had been played by then."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from django.db.models import Max, Min, Q

from core import clock
from core.errors import BadInput
from games.models import Game, Part
from games.selectors.play import GameAsSold, progress_by_product
from refunds.models import Departure
from refunds.rules import refund_value
from refunds.shapes import Moment, Page
from sales.accounts.models import Acknowledgement
from sales.till.models.sales import Sale
from sessions.models import Offer, ProductKind

Basis = Literal["now", "left", "ended", "stated"]

JUST_BEFORE = timedelta(milliseconds=1)


@dataclass(frozen=True)
class Pages:
    """This lists a product's games, and whether each had been played at a given moment.

    A ticket's games all count as played once any of their parts has closed.
    """

    pages: list[Page]
    is_ticket: bool

    @property
    def unplayed(self) -> list[str]:
        return [page.name for page in self.pages if not page.played]

    def worth(self, price_cents: int) -> int:
        return refund_value(price_cents, pages=len(self.pages), unplayed=len(self.unplayed))


def valuing_moment(sales: Sequence[Sale], stated: datetime | None) -> tuple[datetime, Basis]:
    """Return the moment at which to value a refund, and why that moment was chosen.

    A pause of the whole hall needs no case of its own. Nothing is played during one, so the value
    now is the value when the pause began.
    """
    if stated:
        if not max(sale.at for sale in sales) <= stated <= clock.now():
            raise BadInput.at("stopped_at", "Choose a moment between their last purchase and now.")
        return stated, "stated"
    if left := _left_at(sales):
        return left, "left"
    ended = sales[0].session.ended_at
    return (ended, "ended") if ended else (clock.now(), "now")


def _left_at(sales: Sequence[Sale]) -> datetime | None:
    """Return when the holder of these receipts left, or None if they have come back or never left.

    Receipts that share a book are one player's. Buying again shows that the player came back, and
    so does daubing a game that started since.
    """
    books = {sale.book_sale_id or sale.id for sale in sales} | {sale.id for sale in sales}
    theirs = Sale.objects.filter(Q(id__in=books) | Q(book_sale__in=books))
    last_bought = (
        theirs.filter(late=False).aggregate(at=Max("at"))["at"] or sales[0].session.opened_at
    )
    # A pre-call is daubed long before its game starts.
    daubed = Acknowledgement.objects.filter(
        account__in=theirs.values("player"),
        game__session=sales[0].session_id,
        game__precall_balls=0,
        game__started_at__gt=last_bought,
    )
    last_seen = daubed.aggregate(at=Max("game__started_at"))["at"] or last_bought
    departures = Departure.objects.filter(sale__in=theirs, at__gte=last_seen)
    left: datetime | None = departures.aggregate(at=Min("at"))["at"]
    return left


def pages_at(session_id: int, moment: datetime) -> dict[str, Pages]:
    """Return each product's pages as they stood at a moment, by product code.

    A page is played only when all of its parts are closed.
    """
    unfinished, begun = set(), set()
    for part in Part.objects.filter(game__session_id=session_id):
        if part.closed_at is None or part.closed_at > moment:
            unfinished.add(part.game_id)
        if (first_close := part.won_at or part.closed_at) and first_close <= moment:
            begun.add(part.game_id)
    # A bingo in the pre-call left cards unmarked. Whoever approves the refund sees that they are.
    for game in Game.objects.filter(session_id=session_id, won_in_precall=True):
        if game.session.rules.bingo_in_precall == "stop_and_refund_unmarked_cards":
            unfinished.add(game.id)
    found = {}
    for code, progress in progress_by_product(session_id).items():
        spent = any(game.id in begun for game in progress.games)
        pages = [
            _page(game, played=spent if progress.is_ticket else game.id not in unfinished)
            for game in progress.games
        ]
        found[code] = Pages(pages, progress.is_ticket)
    # Goods are refunded whole, so each is one page that is never played.
    for goods in Offer.objects.filter(session_id=session_id, kind=ProductKind.GOODS):
        whole = Page(code=goods.code, name=goods.name, colour="", played=False)
        found[goods.code] = Pages([whole], is_ticket=False)
    return found


def _page(game: GameAsSold, *, played: bool) -> Page:
    return Page(code=game.code, name=game.name, colour=game.colour, played=played)


def moments_since(sales: Sequence[Sale]) -> list[Moment]:
    """List the moments that a manager may choose from, when no departure was recorded.

    Pauses come first, because players who do not come back after an alarm have told nobody.
    """
    since = max(sale.at for sale in sales) + JUST_BEFORE
    parts = Part.objects.filter(game__session_id=sales[0].session_id, closed_at__gte=since)
    pauses = sales[0].session.incidents.filter(kind="pause", at__gte=since - JUST_BEFORE)
    return [Moment(at=pause.at, label="When the hall was paused") for pause in pauses] + [
        Moment(
            at=max((part.won_at or part.closed_at) - JUST_BEFORE, since - JUST_BEFORE),
            label=f"During {part.game.name}, {part.pattern}",
        )
        for part in parts.select_related("game").order_by("closed_at", "id")
        if part.closed_at
    ]
