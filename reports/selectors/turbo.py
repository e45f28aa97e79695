"""Turbo's tables, for its report and the session pack."""

from typing import Any

from django.db.models import Count, QuerySet

from reports.framework import Cell, Link, Table, count, day, money, serial, text
from turbo.models import TurboClaim, TurboGame
from turbo.selectors import with_sales

AMOUNTS = ("Sold", "Refunded", "Prize", "Into the pot", "Pot won")


def games_sold(games: QuerySet[TurboGame]) -> list[Any]:
    """Those with any cards, each with its `card_count`, `sales_cents` and `winners`."""
    won = TurboClaim.objects.filter(game__in=games).exclude(card=None).order_by()
    winners = dict(won.values_list("game").annotate(Count("account", distinct=True)))
    sold = [game for game in with_sales(games.select_related("session")) if game.card_count]
    for game in sold:
        game.winners = winners.get(game.id)
    return sold


def amounts_of(game: Any) -> dict[str, int]:
    refunded = -game.sales_cents if game.status in TurboGame.REFUNDED else -game.returned_cents
    cents = (game.sales_cents, refunded, game.prize_cents, game.pot_added_cents)
    return dict(zip(AMOUNTS, (*cents, game.pot_paid_cents), strict=True))


def replay_link(game_id: int, number: int) -> Link:
    return Link(number, f"/reports/replays/turbo/{game_id}/")


def games_table(sold: list[Any]) -> Table:
    rows: list[list[Cell]] = [
        [
            game.session.business_date,
            game.session.name,
            replay_link(game.id, game.number),
            game.get_status_display(),
            game.card_count,
            len(game.calls) or None,
            game.winners,
            *amounts_of(game).values(),
        ]
        for game in sold
    ]
    columns = [day("Business date"), text("Session"), serial("Game"), text("Outcome")]
    columns += [
        count("Cards"),
        count("Calls", summed=False),
        count("Winners"),
        *map(money, AMOUNTS),
    ]
    return Table("Turbo games", columns, rows, empty="No Turbo card was sold.")


def pot_sheet(games: QuerySet[TurboGame]) -> Table:
    moved = games.exclude(pot_added_cents=0, pot_paid_cents=0).select_related("session")
    rows: list[list[Cell]] = [
        [
            game.session.business_date,
            game.session.name,
            game.number,
            game.pot_left_cents + game.pot_paid_cents - game.pot_added_cents,
            game.pot_added_cents,
            -game.pot_paid_cents,
            game.pot_left_cents,
            ", ".join(str(prize.number) for prize in game.prizes.all())
            if game.pot_paid_cents
            else "",
        ]
        for game in moved.prefetch_related("prizes").order_by("ended_at", "id")
    ]
    columns = [
        day("Business date"),
        text("Session"),
        serial("Game"),
        money("Opening", summed=False),
    ]
    columns += [
        money("Added"),
        money("Won"),
        money("Closing", summed=False),
        text("Slips"),
    ]
    return Table("Turbo pot control sheet", columns, rows, empty="The Turbo pot did not change.")
