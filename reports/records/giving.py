"""These tables list what was given away: door prizes, side prizes, free cards and games."""

from datetime import datetime

from django.db.models import Sum
from django.db.models.functions import Coalesce

from floor.calling.models import DoorPrize
from games.models import Game
from hall.details.selectors.past_names import PastNames
from reports.framework import (
    WHEN,
    Table,
    count,
    money,
    serial,
    text,
)
from reports.records.common import Sessions, name_at_close, when
from sales.till.models.sales import SaleLine
from sessions.models import Amendment, Offer
from verification.side_prizes.selectors import side_awards


def door_prizes(sessions: Sessions, until: datetime) -> Table:
    rows = []
    prizes = DoorPrize.objects.filter(session__in=sessions)
    for each in prizes.select_related("session", "sale", "slip"):
        status = each.status if each.settled_at and each.settled_at <= until else "waiting"
        kind = "Merchandise" if each.merchandise else "Cash"
        given = status in (DoorPrize.Status.PAID, DoorPrize.Status.ON_A_SLIP)
        paid = each.amount_cents if given else 0
        rows.append(
            [
                *when(each.session),
                each.name,
                kind,
                each.entries,
                each.receipt,
                f"Slip {each.slip.number}" if given and each.slip else status.title(),
                paid,
            ]
        )
    columns = [
        text("prize", "Prize"),
        text("kind", "Kind"),
        count("drawn_from", "Drawn from", summed=False),
        serial("receipt", "Receipt"),
    ]
    return Table(
        "door-prizes",
        "Door prizes",
        [*WHEN, *columns, text("outcome", "Outcome"), money("paid_cents", "Paid")],
        rows,
    )


def side_prizes(sessions: Sessions, until: datetime, people: PastNames) -> Table:
    rows = []
    awards = side_awards().filter(game__session__in=sessions, at__lte=until)
    for each in awards.prefetch_related("slips"):
        made = [slip for slip in each.slips.all() if slip.at <= until]
        slips = [slip for slip in made if not slip.cancelled_at or slip.cancelled_at > until]
        numbers = ", ".join(str(slip.number) for slip in slips)
        rows.append(
            [
                *when(each.game.session),
                each.game.name,
                each.title,
                each.entries,
                each.receipt,
                each.witness,
                name_at_close(people, each.actor_id, each.game.session),
                numbers or ("Cancelled" if made else "No neighbour"),
                sum(slip.amount_cents for slip in slips),
            ]
        )
    columns = [
        text("game", "Game"),
        text("prize", "Prize"),
        count("drawn_from", "Drawn from", summed=False),
        serial("receipt", "Receipt"),
        text("witness", "Witness"),
        text("by", "By"),
        text("slips", "Slips"),
        money("amount_cents", "Amount"),
    ]
    return Table("side-prizes", "Side prizes", [*WHEN, *columns], rows)


def free_cards(sessions: Sessions) -> Table:
    lines = SaleLine.objects.filter(sale__session__in=sessions, sale__voided_at=None)
    offers = Offer.objects.filter(session__in=sessions).values_list(
        "session_id", "code", "price_cents"
    )
    prices = {(session, code): cents for session, code, cents in offers}
    amendments = list(Amendment.objects.filter(session__in=sessions))

    def list_price(line: SaleLine) -> int:
        """Return the price as it was given away, which the next change to it replaced."""
        sale, code = line.sale, line.product
        since = [e for e in amendments if e.session_id == sale.session_id and e.at >= sale.at]
        replaced = (each.old_prices_cents[code] for each in since if code in each.old_prices_cents)
        return next(replaced, prices[sale.session_id, code])

    rows = [
        [
            *when(line.sale.session),
            line.sale.number,
            line.name,
            line.quantity,
            line.quantity * list_price(line),
            line.sale.seller_name,
            line.sale.free_reason,
        ]
        for line in lines.exclude(sale__free_reason="").select_related("sale__session")
    ]
    columns = [
        serial("receipt", "Receipt"),
        text("product", "Product"),
        count("given", "Given"),
        money("at_list_price_cents", "At list price"),
    ]
    return Table(
        "free-cards",
        "Free cards",
        [*WHEN, *columns, text("by", "By"), text("reason", "Reason")],
        rows,
    )


def free_games(sessions: Sessions) -> Table:
    """List the finished games whose paper all cost nothing."""
    offers = Offer.objects.filter(session__in=sessions, price_cents=0)
    free = set(offers.values_list("session_id", "code"))
    rows = [
        [*when(game.session), game.name, game.prizes]
        for game in Game.objects.filter(session__in=offers.values("session_id"))
        .select_related("session")
        .annotate(
            prizes=Sum(Coalesce("parts__won_cents", "parts__prize_cents"))
            + Sum("parts__second_bingo_cents")
        )
        .order_by("id")
        # In the query, SQLite would pick the status index and walk every game ever played.
        if game.status == Game.Status.FINISHED
        and all((game.session_id, code) in free for code in game.products)
    ]
    return Table(
        "free-games",
        "Free games",
        [*WHEN, text("game", "Game"), money("prizes_cents", "Prizes")],
        rows,
    )
