"""This loop tells the link how sales are growing, so that no sale has to."""

from floor.live.loops import background_loop, every
from games.models import Game
from games.plans import sales_of
from ledger.selectors import net_sales
from links.play.models import LinkedGame
from links.play.services.keeping import report_sales

EVERY_SECONDS = 15


def report_growing_sales() -> None:
    for linked in LinkedGame.objects.filter(game__status=Game.Status.WAITING).select_related(
        "game"
    ):
        game = linked.game
        if max(sales_of(game.products, net_sales(game.session_id)), 0) != linked.report.sales_cents:
            report_sales(game_id=game.id)


background_loop(every(EVERY_SECONDS, report_growing_sales))
