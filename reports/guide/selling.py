"""This module writes the guide's chapters on times and refunds."""

from calendar import day_name
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import time
from typing import TypeVar

from core.money import dollars
from core.words import clock_time, counted, listed, whole_day
from refunds.rules import refund_value
from reports.guide.blocks import Block, Cell, GuideTable, Heading, Points, Text, row
from reports.guide.facts import Facts
from sessions.models import Cancellation, ClosedDay, Slot
from sessions.selectors.schedule import scheduled_between

T = TypeVar("T")
COLUMNS_ACROSS = 5


def across(columns: Sequence[T]) -> list[Sequence[T]]:
    """Split the columns into groups that each fit across a page."""
    return [columns[at : at + COLUMNS_ACROSS] for at in range(0, len(columns), COLUMNS_ACROSS)]


def _closures(closed: Sequence[ClosedDay]) -> Iterator[str]:
    """List the closed days. Days in a row that are closed for one reason make one line."""
    runs: list[list[ClosedDay]] = []
    for each in closed:
        last = runs[-1][-1] if runs else None
        if last and last.reason == each.reason and (each.date - last.date).days == 1:
            runs[-1].append(each)
        else:
            runs.append([each])
    for run in runs:
        when = whole_day(run[0].date)
        if len(run) > 1:
            when += f" to {whole_day(run[-1].date)} ({len(run)} days)"
        yield ": ".join(filter(None, (when, run[0].reason)))


def _cancelled(facts: Facts) -> Iterator[Block]:
    coming = Cancellation.objects.filter(date__gte=facts.today).select_related("session_type")
    lines = [
        ": ".join(filter(None, (f"{each.session_type.name}, {whole_day(each.date)}", each.reason)))
        for each in (coming.filter(date=facts.today) if facts.one_day else coming)
    ]
    if lines:
        yield Heading("Cancelled")
        yield Points(tuple(lines))


def times(facts: Facts) -> Iterator[Block]:
    if not facts.one_day:
        yield from _usual_times(facts)
    elif held := scheduled_between(facts.today, facts.today):
        starts = [(each.name, each.starts_at.astimezone(facts.hall.zone)) for each in held]
        rows = [row(name, whole_day(facts.today), clock_time(at)) for name, at in starts]
        yield GuideTable(("Session", "When", "Starts"), tuple(rows))
    else:
        yield Text(f"No session is held on {whole_day(facts.today)}.")
    yield from _cancelled(facts)


def _usual_times(facts: Facts) -> Iterator[Block]:
    weekly: dict[tuple[str, time], list[str]] = defaultdict(list)
    for slot in Slot.objects.select_related("session_type").order_by("session_type_id", "weekday"):
        weekly[slot.session_type.name, slot.starts_at].append(day_name[slot.weekday])
    rows = [
        row(name, "Every day" if len(days) == len(day_name) else listed(days), clock_time(at))
        for (name, at), days in weekly.items()
    ]
    rows += [
        row(Cell(e.name, "Special event"), whole_day(e.date), clock_time(e.starts_at))
        for e in facts.events
    ]
    if rows:
        yield GuideTable(("Session", "When", "Starts"), tuple(rows))
    if closed := list(ClosedDay.objects.filter(date__gte=facts.today).order_by("date")):
        yield Heading("Closed")
        yield Points(tuple(_closures(closed)))
        if {each.date for each in closed} & {each.date for each in facts.events}:
            yield Text("A special event on one of these days still goes ahead.")


def _books(facts: Facts) -> dict[int, list[int]]:
    """Return the prices that books are sold at, by their number of pages."""
    found: dict[int, set[int]] = defaultdict(set)
    priced_types = {each.code: each for each in facts.priced_types}
    for prices in facts.price_lists:
        if prices.session_type.code not in priced_types:
            continue
        priced_type = replace(
            priced_types[prices.session_type.code], prices_cents=prices.prices_cents
        )
        for program in facts.programs:
            games = program.games if priced_type.code in program.session_types else ()
            papers = [paper.product for game in games for paper in game.papers]
            for code, cents in priced_type.prices_cents.items():
                if cents and papers.count(code) > 1:
                    found[papers.count(code)].add(cents)
    return {pages: sorted(found[pages]) for pages in sorted(found, reverse=True)}


def _refunds_on_terms(facts: Facts) -> Iterator[str]:
    sold = facts.products_sold
    if any(product.later_price_cents is not None for product in sold):
        yield "If you paid less after your first, the cheaper ones are refunded first."
    if any(product.needs for product in sold):
        yield "To return something that another purchase needs, return that purchase too."
    if any(product.trade_in_cents is not None for product in sold):
        yield "A card that you traded in cannot win. The new one is refunded with what both cost."
    if any(product.kind == "goods" for product in sold):
        yield "Goods are refunded whole, with their tax."


def refunds(facts: Facts) -> Iterator[Block]:
    days = facts.hall.rules.refund_days
    within = f"within {counted(days, 'day')} after" if days else "on the day of"
    yield Points(
        (
            "A manager approves every refund. Bring your receipt and the unplayed paper.",
            "A page or special counts as played once all of its parts are closed, and is not "
            "refunded. One that is not played is refunded at the price you paid.",
            "A book is refunded for its unplayed pages, to the nearest 5¢.",
            "A pot ticket is refunded only if no part of one of its games has been closed.",
            *_refunds_on_terms(facts),
            f"If you have to leave, collect your refund {within} the session.",
        )
    )
    for pages, all_prices in _books(facts).items():
        for some in across(all_prices):
            yield Heading(f"A book of {pages} pages")
            yield GuideTable(
                ("Pages not played", *(f"Paid {dollars(cents)}" for cents in some)),
                tuple(
                    row(
                        f"{left} of {pages}",
                        *(dollars(refund_value(c, pages=pages, unplayed=left)) for c in some),
                    )
                    for left in range(pages, -1, -1)
                ),
                figures=True,
            )
