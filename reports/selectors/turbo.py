"""These selectors make Turbo's tables, for its report and for the session pack."""

from typing import Any

from django.db.models import Count, QuerySet

from reports.framework import WHEN, Cell, Link, Table, count, money, serial, text
from turbo.models import TurboClaim, TurboGame
from turbo.selectors import with_sales

AMOUNTS = [
    money("sold_cents", "Sold"),
    money("refunded_cents", "Refunded"),
    money("prize_cents", "Prize"),
    money("into_the_pot_cents", "Into the pot"),
    money("pot_won_cents", "Pot won"),
]


def games_sold(games: QuerySet[TurboGame]) -> list[Any]:
    """Return the games that sold cards, each with `card_count`, `sales_cents` and `winners`."""
    won = TurboClaim.objects.filter(game__in=games).exclude(card=None).order_by()
    winners = dict(won.values_list("game").annotate(Count("account", distinct=True)))
    sold = [game for game in with_sales(games.select_related("session")) if game.card_count]
    for game in sold:
        game.winners = winners.get(game.id)
    return sold


def amounts_of(game: Any) -> dict[str, int]:
    refunded = -game.sales_cents if game.status in TurboGame.REFUNDED else -game.returned_cents
    cents = (game.sales_cents, refunded, game.prize_cents, game.pot_added_cents)
    return {
        column.key: each
        for column, each in zip(AMOUNTS, (*cents, game.pot_paid_cents), strict=True)
    }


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
    columns = [
        *WHEN,
        serial("game", "Game"),
        text("outcome", "Outcome"),
        count("cards", "Cards"),
        count("calls", "Calls", summed=False),
        count("winners", "Winners"),
        *AMOUNTS,
    ]
    return Table("turbo-games", "Turbo games", columns, rows, empty="No Turbo card was sold.")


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
        *WHEN,
        serial("game", "Game"),
        money("opening_cents", "Opening", summed=False),
        money("added_cents", "Added"),
        money("won_cents", "Won"),
        money("closing_cents", "Closing", summed=False),
        text("slips", "Slips"),
    ]
    return Table(
        "turbo-pot-control-sheet",
        "Turbo pot control sheet",
        columns,
        rows,
        empty="The Turbo pot did not change.",
    )
