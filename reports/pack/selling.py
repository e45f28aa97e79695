"""This module makes the pack's tables of sales, cash and paper."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime

from django.db.models import (
    Case,
    Count,
    F,
    IntegerField,
    Max,
    Min,
    OuterRef,
    Q,
    Subquery,
    Sum,
    When,
)
from django.db.models.functions import Coalesce

from floor.closing.shapes import ClosingSummary
from ledger.models import Transfer
from reports.framework import Cell, Table, count, moment, money, serial, text
from reports.selectors.books import movements, sums_by_step
from sales.stock.selectors.paper_flags import paper_flags
from sales.stock.selectors.stock import paper_held, paper_tallies
from sales.till.models.sales import SaleLine
from sales.till.rules.receipts import receipt_code
from sessions.models import BingoSession, ProductKind
from tickets.raffles.models import RaffleSale
from turbo.side_game import Turbo

NONE = "None."
People = Mapping[int | None, str]  # Staff by id, named as they were at the close.


def _by_product(session: BingoSession, summary: ClosingSummary) -> Table:
    booked = Transfer.objects.filter(
        session_id=session.id, entry_number__lte=summary.audit_head.number
    )
    sold = sums_by_step(movements(booked), "sales")
    rows: list[list[Cell]] = [
        [name, price, own["sold"], own["voided"], own["refunded"], own.total()]
        for code, name, price in [
            *session.offers.values_list("code", "name", "price_cents"),
            (Turbo.ledger_code, Turbo.name, session.rules.turbo_price_cents),
        ]
        if (own := sold[code])
    ]
    amounts = [
        money("sold_cents", "Sold"),
        money("voided_cents", "Voided"),
        money("refunded_cents", "Refunded"),
        money("net_sales_cents", "Net sales"),
    ]
    columns = [text("product", "Product"), money("price_cents", "Price", summed=False), *amounts]
    return Table("sales-by-product", "Sales by product", columns, rows, empty="Nothing was sold.")


def _goods(summary: ClosingSummary) -> list[Table]:
    rows: list[list[Cell]] = [[each.name, each.amount_cents] for each in summary.goods]
    columns = [text("product", "Item"), money("amount_cents", "Amount")]
    note = "After voids and refunds. Goods and their tax are in none of the tables of sales."
    return [Table("goods", "Goods", columns, rows, note=note)] if rows else []


def _paid_for_goods() -> Coalesce:
    """Return an expression for the part of a sale's total that is goods and their tax."""
    added = Case(When(tax_included=False, then="tax_cents"), default=0, output_field=IntegerField())
    lines = SaleLine.objects.filter(sale=OuterRef("id"), kind=ProductKind.GOODS).order_by()
    paid = Sum(F("quantity") * F("unit_cents") + added, output_field=IntegerField())
    return Coalesce(Subquery(lines.values("sale").annotate(cents=paid).values("cents")), 0)


def _paid_for_raffles() -> Coalesce:
    sold = RaffleSale.objects.filter(receipt=OuterRef("id")).order_by().values("receipt")
    return Coalesce(Subquery(sold.annotate(cents=Sum("total_cents")).values("cents")), 0)


def _by_seller(session: BingoSession, until: datetime, people: People) -> Table:
    sums = {
        "times": Count("id"),
        "sold": Sum("bingo_cents"),
        "voided": Sum("bingo_cents", filter=Q(voided_at__lte=until), default=0),
    }
    sales = session.sales.filter(at__lte=until)
    sales = sales.alias(bingo_cents=F("total_cents") - _paid_for_goods() - _paid_for_raffles())
    tills = sales.order_by("seller_name").values_list("seller_name")
    floor = session.floor_reports.filter(at__lte=until).order_by("seller_id")
    floor = floor.alias(bingo_cents=F("total_cents"))
    rows: list[list[Cell]] = [
        [
            name or "Players' devices",
            "Till" if name else "Shop",
            receipt_code(low),
            receipt_code(high),
            n,
            sold,
            -void,
            sold - void,
        ]
        for name, low, high, n, sold, void in tills.annotate(Min("number"), Max("number")).annotate(
            **sums
        )
    ]
    for seller, times, sold, void in floor.values_list("seller_id").annotate(**sums):
        rows.append([people[seller], "Floor", None, None, times, sold, -void, sold - void])
    cards = Transfer.objects.filter(session_id=session.id, kind="turbo_sale").aggregate(
        times=Count("id"), sold=Sum("amount_cents")
    )
    if sold := cards["sold"]:
        rows.append(["Players' devices", "Turbo", None, None, cards["times"], sold, 0, sold])
    ends = sales.aggregate(first_receipt=Min("number"), last_receipt=Max("number"))
    return Table(
        "sales-by-seller",
        "Sales by seller",
        [
            text("seller", "Seller"),
            text("where", "Where"),
            text("first_receipt", "First receipt"),
            text("last_receipt", "Last receipt"),
            count("sales", "Sales"),
            money("sold_cents", "Sold"),
            money("voided_cents", "Voided"),
            money("before_refunds_cents", "Before refunds"),
        ],
        rows,
        {key: receipt_code(number) for key, number in ends.items() if number},
        empty="Nothing was sold.",
    )


def _voids(session: BingoSession, until: datetime, people: People) -> Table:
    fields = ("voided_at", "voided_by", "void_reason", "total_cents")
    sales = session.sales.filter(voided_at__lte=until).values_list("number", "seller_name", *fields)
    floor = session.floor_reports.filter(voided_at__lte=until)
    rows = [
        [receipt_code(number), seller, at, people.get(by), *rest]
        for number, seller, at, by, *rest in sales
    ]
    rows += [
        [f"Floor report {n}", people[seller], at, people.get(by), *rest]
        for n, seller, at, by, *rest in floor.values_list("id", "seller", *fields)
    ]
    columns = [
        text("receipt", "Receipt"),
        text("seller", "Seller"),
        moment("voided_at", "Voided"),
        text("by", "By"),
        text("reason", "Reason"),
    ]
    return Table("voids", "Voids", [*columns, money("amount_cents", "Amount")], rows, empty=NONE)


def _refunds(session: BingoSession, until: datetime, people: People) -> Table:
    fields = ("number", "at", "made_by", "approved_by", "reason", "total_cents")
    columns = [
        serial("refund", "Refund"),
        moment("at", "Time"),
        text("by", "By"),
        text("approved_by", "Approved by"),
        text("reason", "Reason"),
    ]
    rows = [
        [number, at, people.get(by), people.get(approver), *rest]
        for number, at, by, approver, *rest in session.refunds.filter(at__lte=until).values_list(
            *fields
        )
    ]
    return Table(
        "refunds", "Refunds", [*columns, money("amount_cents", "Amount")], rows, empty=NONE
    )


def _cash(summary: ClosingSummary) -> list[Table]:
    """Return the cash tables.

    The pack is passed round, so it never says what an uncounted drawer should hold.
    """
    rows: list[list[Cell]] = [
        [
            each.staff_name if each.counted else f"{each.staff_name} (not counted)",
            each.float_cents,
            each.received_cents - each.handed_cents,
            each.dropped_cents,
            each.expected_cents if each.counted else None,
            each.counted_cents,
            each.over_cents,
        ]
        for each in summary.drawers
    ]
    amounts = [
        money("float_cents", "Float"),
        money("from_others_cents", "From others"),
        money("dropped_cents", "Dropped"),
        money("expected_cents", "Expected"),
        money("counted_cents", "Counted"),
        money("over_or_short_cents", "Over or short"),
    ]
    flows: list[list[Cell]] = [
        [f.name, f.amount_cents] for f in summary.cash if all(d.counted for d in summary.drawers)
    ]
    two = [text("what", "What"), money("amount_cents", "Amount")]
    return [
        Table(
            "tills-and-runners",
            "Tills and runners",
            [text("holder", "Holder"), *amounts],
            rows,
            empty="No drawer was opened.",
        ),
        Table(
            "cash-in-and-out-of-drawers",
            "Cash in and out of drawers",
            two,
            flows,
            empty="Shown once every drawer is counted.",
        ),
        Table(
            "not-in-cash",
            "Not in cash",
            [text("what", "What"), money("amount_cents", "Amount", summed=False)],
            [[f.name, f.amount_cents] for f in summary.not_cash],
            empty=NONE,
        ),
        Table(
            "other-gains-and-losses",
            "Other gains and losses",
            two,
            [[f.name, f.amount_cents] for f in summary.adjustments],
            empty=NONE,
        ),
    ]


def _paper(session: BingoSession, people: People) -> Table:
    serials = defaultdict(list)
    for held in paper_held(session.id):
        serials[held.staff_id, held.product].append(f"{held.serial}: {held.numbers}")
    rows: list[list[Cell]] = [
        [
            *(people[t.staff_id], t.product_name, "; ".join(serials[t.staff_id, t.product])),
            *(t.issued, t.returned, t.spoiled, t.sold, t.missing, t.missing_cents),
        ]
        for t in paper_tallies(session)
    ]
    counts = [
        count("issued", "Issued"),
        count("returned", "Returned"),
        count("spoiled", "Spoiled"),
        count("sold", "Sold"),
        count("missing", "Missing"),
    ]
    columns = [
        text("seller", "Seller"),
        text("product", "Product"),
        text("numbers_gone", "Numbers gone"),
        *counts,
        money("worth_cents", "Worth"),
    ]
    flags = " ".join(flag.text for flag in paper_flags(session.id))
    return Table(
        "paper", "Paper", columns, rows, note=flags, empty="No paper was issued from stock."
    )


def tables(
    session: BingoSession, summary: ClosingSummary, until: datetime, people: People
) -> list[Table]:
    return [
        _by_product(session, summary),
        _by_seller(session, until, people),
        *_goods(summary),
        _voids(session, until, people),
        _refunds(session, until, people),
        *_cash(summary),
        _paper(session, people),
    ]
