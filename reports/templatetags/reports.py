"""These tags draw the figures, rows and charts of the reports' pages."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.utils import timezone
from django.utils.html import format_html, format_html_join

from reports.formats.words import shown
from reports.framework.results import Cell, Column, Link, value_of

register = template.Library()

LONGEST_UNBROKEN = 24


@register.simple_tag
def figure(cell: Cell, kind: str, missing: str = "") -> str:
    words = shown(cell, kind, timezone.get_current_timezone()) or missing
    if isinstance(cell, Link) and words:
        return format_html('<a href="{}">{}</a>', cell.url, words)
    return words


def _classes(cell: Cell, column: Column) -> str:
    value = value_of(cell)
    if not column.numeric:
        longest_word = max(map(len, str(value).split()), default=0)
        if column.kind == "text" and longest_word > LONGEST_UNBROKEN:
            return "breaks"
        short_link = isinstance(cell, Link) and len(str(value)) <= LONGEST_UNBROKEN
        return "" if column.kind == "text" and not short_link else "nowrap"
    if value == 0:
        return "num nil"
    return "num minus" if isinstance(value, int | float) and value < 0 else "num"


@register.simple_tag
def cells(row: Sequence[Cell], columns: Sequence[Column]) -> str:
    """Draw a row's cells. A template loop over a thousand of them would hold up the server."""
    pairs = zip(row, columns, strict=True)
    return format_html_join(
        "", '<td class="{}">{}</td>', ((_classes(c, col), figure(c, col.kind)) for c, col in pairs)
    )


@register.filter
def coordinates(values: Any) -> str:
    """Write a number, or any nested lists of numbers, as SVG takes them."""
    if isinstance(values, int | float):
        return f"{values:.1f}"
    return " ".join(coordinates(each) for each in values)
