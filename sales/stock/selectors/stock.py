"""These selectors read what paper is in the store, and who has the rest."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import QuerySet, Sum

from core.errors import find
from hall.staff.models import Staff
from hall.staff.roles import MANAGER, OVERSEERS, PAYMASTER
from sales.stock.models.stock import Lot, PaperMove
from sales.stock.rules import Run, merged, size, spelled, without
from sales.stock.shapes.stock import PaperHeld, PaperTally
from sales.till.models.floor_sales import FloorLine
from sales.till.models.sales import SaleLine
from sessions.models import BingoSession

Kind = PaperMove.Kind
KEEPERS = (MANAGER, PAYMASTER)
READERS = (*OVERSEERS, PAYMASTER)


def lots() -> QuerySet[Lot]:
    return Lot.objects.filter(cancelled=False).select_related("perm")


def get_lot(lot_id: int) -> Lot:
    return find(lots(), "such paper", id=lot_id)


@dataclass
class Whereabouts:
    """This says where a lot's numbers have gone. `out` is keyed by session id and holder id."""

    out: dict[tuple[int, int], list[Run]] = field(default_factory=lambda: defaultdict(list))
    spoiled: list[Run] = field(default_factory=list)
    ever_issued: list[Run] = field(default_factory=list)

    @property
    def gone(self) -> list[Run]:
        return merged([*self.spoiled, *(run for runs in self.out.values() for run in runs)])


def whereabouts(moves: Iterable[PaperMove]) -> Whereabouts:
    found = Whereabouts()
    for move in moves:
        if move.kind == Kind.SPOILED:
            found.spoiled = merged([*found.spoiled, move.run])
        if move.session_id and move.holder_id:
            hands = move.session_id, move.holder_id
            if move.kind == Kind.ISSUED:
                found.out[hands] = merged([*found.out[hands], move.run])
                found.ever_issued = merged([*found.ever_issued, move.run])
            else:
                found.out[hands] = without(found.out[hands], [move.run])
    return found


def paper_held(session_id: int, staff: Staff | None = None) -> list[PaperHeld]:
    moves = PaperMove.objects.filter(session_id=session_id).select_related("lot", "holder")
    grouped: dict[tuple[Staff, Lot], list[PaperMove]] = defaultdict(list)
    for move in moves.filter(holder=staff) if staff else moves:
        assert move.holder
        grouped[move.holder, move.lot].append(move)
    held = [
        PaperHeld(
            staff_id=holder.id,
            staff_name=holder.name,
            lot_id=lot.id,
            runs=runs,
            numbers=spelled(runs),
            quantity=size(runs),
            product=lot.product,
            product_name=lot.product_name,
            colour=lot.colour,
            serial=lot.serial,
        )
        for (holder, lot), own in grouped.items()
        if (runs := whereabouts(own).out[session_id, holder.id])
    ]
    return sorted(held, key=lambda each: (each.staff_name, each.product_name))


def serials_for(session_id: int, product_codes: Iterable[str]) -> list[str]:
    """List the serials of these products that went out in a session and did not all come back."""
    wanted = set(product_codes)
    return sorted({each.serial for each in paper_held(session_id) if each.product in wanted})


def paper_tallies(session: BingoSession) -> list[PaperTally]:
    """Compare each seller's paper with their sales, for every product issued in this session."""
    figures: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    for move in session.paper_moves.select_related("lot"):
        assert move.holder_id
        figures[move.holder_id, move.lot.product][move.kind] += move.quantity
    _add_sales(figures, session, {product for _, product in figures})
    people = Staff.objects.in_bulk({staff_id for staff_id, _ in figures})
    offers = {offer.code: offer for offer in session.offers.all()}
    tallies = []
    for (staff_id, product), counts in figures.items():
        gone = counts[Kind.ISSUED] - counts[Kind.RETURNED] - counts[Kind.SPOILED]
        tallies.append(
            PaperTally(
                staff_id=staff_id,
                staff_name=people[staff_id].name,
                product=product,
                product_name=offers[product].name,
                gone=gone,
                missing=gone - counts["sold"],
                missing_cents=(gone - counts["sold"]) * offers[product].price_cents,
                **counts,
            )
        )
    return sorted(tallies, key=lambda each: (each.staff_name, offers[each.product].position))


def _add_sales(
    figures: dict[tuple[int, str], Counter[str]], session: BingoSession, products: set[str]
) -> None:
    at_tills = SaleLine.objects.filter(
        sale__session=session, sale__electronic=False, sale__seller__isnull=False
    ).filter(product__in=products)
    rows = at_tills.order_by().values_list("sale__seller_id", "product", "sale__voided_at")
    for seller, product, voided, sold, refunded in rows.annotate(Sum("quantity"), Sum("returned")):
        figures[seller, product].update(
            {"voided": sold} if voided else {"sold": sold, "refunded": refunded}
        )
    on_floor = FloorLine.objects.filter(report__session=session, product__in=products)
    for seller, product, voided, sold in on_floor.values_list(
        "report__seller_id", "product", "report__voided_at", "quantity"
    ):
        figures[seller, product]["voided" if voided else "sold"] += sold
