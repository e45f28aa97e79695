"""This loop tells the link how a coming game's prizes are growing, so that no sale has to."""

from floor.live.loops import background_loop, every
from games.models import Game
from games.plans import sales_of
from ledger.selectors import net_sales
from links.books.selectors.pots import pot_of
from links.play.models import LinkedGame
from links.play.services.keeping import report_sales

EVERY_SECONDS = 15


def _has_moved(linked: LinkedGame) -> bool:
    """Tell whether its sales have changed, or an earlier game or a seed has changed the pot."""
    game, link, notice = linked.game, linked.link, linked.notice
    if link.is_host and notice and notice.pot != pot_of(link):
        return True
    return max(sales_of(game.products, net_sales(game.session_id)), 0) != linked.report.sales_cents


def report_growing_sales() -> None:
    waiting = LinkedGame.objects.filter(game__status=Game.Status.WAITING)
    for linked in filter(_has_moved, waiting.select_related("game", "link")):
        report_sales(game_id=linked.game_id)


background_loop(every(EVERY_SECONDS, report_growing_sales))
