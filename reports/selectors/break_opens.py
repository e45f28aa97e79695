"""The report by deal and the session's pack share these tables of break-opens."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from reports.framework import Cell, Link, Table, count, money, text
from tickets.breakopens.models import Deal, DealCount, DealEntry
from tickets.breakopens.selectors.deals import figures_of
from tickets.breakopens.shapes import DealFigures

MONEY = [
    money("sales_cents", "Sales"),
    money("winners_cents", "Winners"),
    money("event_prizes_cents", "Event prizes"),
    money("into_pots_cents", "Into pots"),
    money("win_cents", "Win"),
]


def deal_link(deal: Deal) -> Link:
    return Link(str(deal), f"/break-opens/{deal.id}/")


def money_cells(of: DealFigures) -> list[Cell]:
    return [of.sales_cents, of.instants_cents, of.event_cents, of.pots_cents, of.win_cents]


def by_deal(entries: Iterable[DealEntry]) -> Table:
    grouped: defaultdict[Deal, list[DealEntry]] = defaultdict(list)
    for entry in entries:
        grouped[entry.deal].append(entry)
    totals = {deal: figures_of(own) for deal, own in grouped.items()}
    return Table(
        "break-opens-by-deal",
        "Break-opens, by deal",
        [text("deal", "Deal"), text("form", "Form"), count("sold", "Sold"), *MONEY],
        [
            [deal_link(deal), deal.plan.form_number, each.sold, *money_cells(each)]
            for deal, each in totals.items()
        ],
        note="Winners are the instant ones, paid from a drawer or put on a slip.",
    )


def by_turn(entries: Iterable[DealEntry], people: Mapping[int, str]) -> Table:
    """List each seller's turn with a deal, as these entries leave it."""
    grouped: defaultdict[DealCount, list[DealEntry]] = defaultdict(list)
    for entry in entries:
        if entry.count:
            grouped[entry.count].append(entry)
    rows: list[list[Cell]] = []
    for turn, own in grouped.items():
        if drawer := turn.drawer:
            each = figures_of(own)
            who: list[Cell] = [str(drawer.session), people[drawer.staff_id], deal_link(own[0].deal)]
            rows.append([*who, each.sold, each.sales_cents, each.winners_cents, each.win_cents])
    columns = [
        text("session", "Session"),
        text("seller", "Seller"),
        text("deal", "Deal"),
        count("sold", "Sold"),
        money("sales_cents", "Sales"),
        money("winners_cents", "Winners from the drawer"),
        money("drawer_gains_cents", "The drawer gains"),
    ]
    return Table("break-opens-by-seller", "Break-opens, by seller", columns, rows)
