"""These services bring an open session's games into line with its amended plans."""

from collections.abc import Mapping, Sequence

from core import clock
from games.models import Game, GamePaper, Part, SessionProgram
from games.plans import GamePlan
from games.services.programs import create_games
from sessions.models import BingoSession


def remake_games(
    session: BingoSession, plans: list[GamePlan], pot_products: Mapping[str, str]
) -> None:
    """Copy these plans in, over any unstarted games of the same codes."""
    games = session.games.filter(code__in=[plan.code for plan in plans])
    linked = Part.objects.filter(game__in=games.exclude(link=""))
    kept_ways = dict(linked.values_list("game__code", "ways"))  # The link's may have changed since.
    GamePaper.objects.filter(game__in=games).delete()
    Part.objects.filter(game__in=games).delete()
    create_games(session, plans, pot_products, kept_ways)


def keep_plans(session: BingoSession, plans: Sequence[GamePlan], old_order: Sequence[str]) -> None:
    """Store the plans and put the games in their order, skipping any game that has no plan.

    A skipped game stays where it was, as a page of its book, so that it can be refunded.
    """
    order = [plan.code for plan in plans]
    dropped = session.games.filter(status=Game.Status.WAITING).exclude(code__in=order)
    dropped.update(status=Game.Status.SKIPPED, ended_at=clock.now())
    for place, code in enumerate(old_order):
        if code not in order:
            order.insert(order.index(old_order[place - 1]) + 1 if place else 0, code)
    games = list(session.games.all())
    for game in games:
        game.position = order.index(game.code) + 1
    Game.objects.bulk_update(games, ["position"])
    stored = {"games": [plan.model_dump(mode="json") for plan in plans]}
    SessionProgram.objects.update_or_create(
        session=session, defaults=stored, create_defaults={**stored, "name": session.name}
    )
