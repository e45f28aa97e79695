"""These selectors read what runners have sold, and who has yet to report."""

from collections import Counter

from games.models import Game
from hall.staff.models import Staff
from hall.staff.roles import RUNNER
from sales.cash.models.drawers import Drawer
from sales.stock.models.stock import PaperMove
from sales.stock.selectors.stock import paper_held
from sales.till.models.floor_sales import FloorLine, FloorReport
from sales.till.models.sales import SaleLine
from sales.till.ticket_counter import ticket_counter


def games_started(session_id: int) -> int:
    return Game.objects.filter(session_id=session_id, started_at__isnull=False).count()


def have_reported(session_id: int) -> set[int]:
    """Return the ids of the sellers who have reported since the last game started."""
    fresh = FloorReport.objects.filter(
        session_id=session_id, voided_at=None, games_started=games_started(session_id)
    )
    return set(fresh.values_list("seller_id", flat=True))


def yet_to_report(game: Game) -> list[str]:
    return [staff.name for staff in runners_due(game)]


def runners_due(game: Game) -> list[Staff]:
    """List the runners who have yet to report for this game.

    They hold the game's paper, or they have cash and no record of their paper. One who sells deals
    or raffle tickets, and has reported no paper, is asked only when a late report would change a
    prize.
    """
    session_id, products = game.session_id, game.products + game.tickets
    holding = {each.staff_id for each in paper_held(session_id) if each.product in products}
    recorded = PaperMove.objects.filter(session_id=session_id).values("holder_id")
    with_cash = Drawer.objects.filter(session_id=session_id, closed_at=None, sales=None)
    untracked = set(with_cash.exclude(staff__in=recorded).values_list("staff_id", flat=True))
    with_tickets = untracked and untracked & ticket_counter().sellers(session_id)
    if with_tickets and not _may_lock_a_share(game):
        paper = FloorLine.objects.filter(report__session_id=session_id, report__voided_at=None)
        untracked -= with_tickets - set(paper.values_list("report__seller_id", flat=True))
    if not holding and not untracked:
        return []
    due = Staff.objects.filter(id__in=(holding | untracked) - have_reported(session_id))
    return [staff for staff in due if staff.holds(RUNNER)]


def _may_lock_a_share(game: Game) -> bool:
    """Tell whether the game's start fixes a prize from sales, or what a pot plays for."""
    parts = list(game.parts.all())
    pots = {*game.lucky_pots, *(part.pot for part in parts if part.pot)}
    earlier = Game.objects.filter(session_id=game.session_id, position__lt=game.position)
    pots -= {code for codes in earlier.values_list("lucky_pots", flat=True) for code in codes}
    return bool(pots) or any(part.follows_sales for part in parts)


def paper_sold_by(staff: Staff, session_id: int) -> Counter[str]:
    """Count the paper that this person sold on the floor and at a till, by product code."""
    on_floor = FloorLine.objects.filter(
        report__session_id=session_id, report__seller=staff, report__voided_at=None
    )
    at_till = SaleLine.objects.filter(
        sale__session_id=session_id, sale__seller=staff, sale__voided_at=None
    ).exclude(sale__electronic=True)
    sold: Counter[str] = Counter()
    for lines in (on_floor, at_till):
        for product, quantity in lines.values_list("product", "quantity"):
            sold[product] += quantity
    return sold


def paper_left_with(staff: Staff, session_id: int) -> dict[str, int]:
    """Count the paper that this person should still have, for each product issued to them."""
    issued = PaperMove.objects.filter(session_id=session_id, holder=staff)
    left = dict.fromkeys(issued.values_list("lot__product", flat=True), 0)
    for each in paper_held(session_id, staff):
        left[each.product] += each.quantity
    sold = paper_sold_by(staff, session_id)
    return {product: quantity - sold[product] for product, quantity in left.items()}
