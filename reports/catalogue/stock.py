"""This report shows the paper that was in the store at the end of a day."""

from collections import Counter, defaultdict

from django.db.models import F, Q, Sum

from reports.framework import (
    Cell,
    Chart,
    Link,
    ReportRequest,
    Result,
    Stat,
    Table,
    count,
    moment,
    report,
    text,
)
from reports.selectors.names import PRODUCT
from sales.stock.models.stock import Lot, PaperCount, PaperMove

Kind = PaperMove.Kind
FIGURES = [
    count("delivered", "Delivered"),
    count("gone_out", "Gone out"),
    count("spoiled_in_store", "Spoiled in store"),
    count("on_hand", "On hand"),
]


def _moved(request: ReportRequest) -> dict[int, Counter[str]]:
    """Count each lot's paper by kind of move.

    Paper that was spoiled on the floor is left out, because it had already left the store.
    """
    by_then = Q(session__business_date__lte=request.last) | Q(
        session=None, at__lte=request.moments[1]
    )
    moves = PaperMove.objects.filter(by_then).exclude(kind=Kind.SPOILED, holder__isnull=False)
    sums = moves.order_by().values_list("lot_id", "kind")
    moved: dict[int, Counter[str]] = defaultdict(Counter)
    for lot, kind, size in sums.annotate(size=Sum(F("last_number") - F("first_number") + 1)):
        moved[lot][kind] = size
    return moved


def _figures(moved: Counter[str]) -> list[int]:
    delivered, spoiled = moved[Kind.DELIVERED], moved[Kind.SPOILED]
    out = moved[Kind.ISSUED] - moved[Kind.RETURNED]
    return [delivered, out, spoiled, delivered - out - spoiled]


@report(
    "stock",
    "Stock on hand",
    "The paper in the store at the end of any day, by product and serial.",
    group="Controls",
    place=3,
    icon="box",
    filters=[PRODUCT],
    dates="day",
    heavy=True,
)
def stock(request: ReportRequest) -> Result:
    moved = _moved(request)
    counts = {each.lot_id: each for each in PaperCount.objects.filter(at__lte=request.moments[1])}
    products: defaultdict[str, Counter[str]] = defaultdict(Counter)
    serials: list[list[Cell]] = []
    for lot in Lot.objects.defer("in_store"):
        own, counted = moved[lot.id], counts.get(lot.id)
        if not own or own[Kind.CANCELLED] or request["product"] not in ("", lot.product):
            continue
        products[lot.product_name].update(own)
        if on_hand := _figures(own)[-1]:
            what: list[Cell] = [
                lot.product_name,
                Link(lot.serial, f"/stock/{lot.id}/"),
                lot.colour.title(),
            ]
            check: list[Cell] = [counted.at, counted.difference] if counted else [None, None]
            serials.append([*what, on_hand, *check])
    rows: list[list[Cell]] = [[name, *_figures(own)] for name, own in products.items()]
    table = Table(
        "by-product",
        "By product",
        [text("product", "Product"), *FIGURES],
        rows,
        empty="No paper had come in.",
    )
    columns = [
        text("product", "Product"),
        text("serial", "Serial"),
        text("colour", "Colour"),
        count("on_hand", "On hand"),
        moment("last_counted_at", "Last counted"),
        count("count_was_out_by", "Count was out by", summed=False),
    ]
    chart = {"On hand": table.values("on_hand")}
    return Result(
        [table, Table("by-serial", "By serial", columns, serials, empty="The store was empty.")],
        stats=[
            Stat("on_hand", "On hand", table.total("on_hand"), "count", note="Books and sheets"),
            Stat("serials", "Serials", len(serials), "count"),
        ],
        charts=[
            Chart("Books and sheets on hand", table.values("product"), chart, "ranked", "count")
        ],
        notes=["Gone out is what was issued to sellers and did not come back."],
    )
