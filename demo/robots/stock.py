"""These helpers issue paper to each seller, and take back what is left."""

from collections import Counter
from collections.abc import Mapping

from demo.robots.cast import Cast
from hall.staff.models import Staff
from sales.stock.models.stock import Lot
from sales.stock.selectors.stock import lots, paper_held, paper_tallies
from sales.stock.services.stock import issue_paper, return_paper, take_delivery
from sales.stock.shapes.stock import Delivery
from sessions.models import BingoSession

LOT_SIZE = 3_000
SUPPLIER = "Practice Paper"


def issue(cast: Cast, session: BingoSession, holder: Staff, wanted: Mapping[str, int]) -> None:
    """Issue paper from the seller's own lots, so that the store's numbers stay in one run."""
    mark = f"P{holder.id}-"
    in_store = list(lots().filter(serial__startswith=mark, on_hand__gt=0).order_by("id"))
    for product, quantity in wanted.items():
        theirs = (lot for lot in in_store if lot.product == product)
        left = quantity
        while left:
            lot = next(theirs, None) or _deliver(cast, product, mark)
            first, last = lot.in_store[0]
            run = first, min(last, first + left - 1)
            issue_paper(
                actor=cast.manager,
                session_id=session.id,
                lot_id=lot.id,
                staff_id=holder.id,
                run=run,
            )
            left -= run[1] - first + 1


def _deliver(cast: Cast, product: str, mark: str) -> Lot:
    delivery = Delivery(
        product=product,
        serial=f"{mark}{Lot.objects.count() + 1:04}",
        first_number=1,
        last_number=LOT_SIZE,
        supplier=SUPPLIER,
    )
    return take_delivery(actor=cast.manager, delivery=delivery)


def take_back(cast: Cast, session: BingoSession, holders: set[int]) -> None:
    """Return unsold paper to the store. It sells from the lowest number, so the highest return."""
    unsold = Counter(
        {(each.staff_id, each.product): each.missing for each in paper_tallies(session)}
    )
    theirs = [each for each in paper_held(session.id) if each.staff_id in holders]
    for held in sorted(theirs, key=lambda each: -each.lot_id):
        for first, last in reversed(held.runs):
            back = min(unsold[held.staff_id, held.product], last - first + 1)
            if back > 0:
                return_paper(
                    actor=cast.manager,
                    session_id=session.id,
                    lot_id=held.lot_id,
                    staff_id=held.staff_id,
                    run=(last - back + 1, last),
                )
                unsold[held.staff_id, held.product] -= back
