"""These tags draw balls, patterns, faces and paper colours. static/hall/js/bingo.js
draws the same in the browser.
"""

from collections.abc import Collection, Sequence
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join

register = template.Library()

LETTERS = "BINGO"
PER_LETTER = 15

Square = int | Sequence[int] | None


def _letter(number: int) -> str:
    return LETTERS[(int(number) - 1) // PER_LETTER]


def _classes(**states: object) -> str:
    return " ".join(name for name, holds in states.items() if holds)


@register.filter
def ball_label(number: int | None) -> str:
    return f"{_letter(number)}-{number}" if number else ""


@register.simple_tag
def ball(number: int | None, size: str = "") -> str:
    if not number:
        return ""
    return format_html(
        '<span class="ball {0}" data-letter="{1}" role="img" aria-label="{1}-{2}">'
        '<span class="ball-letter">{1}</span><span class="ball-number">{2}</span></span>',
        size,
        _letter(number),
        number,
    )


@register.simple_tag
def colour_chip(name: str | None) -> str:
    if not name:
        return ""
    return format_html('<span class="colour" data-colour="{}">{}</span>', name.lower(), name)


@register.simple_tag
def pattern(mask: int, label: str = "Pattern", size: str = "") -> str:
    squares = format_html_join(
        "",
        '<rect x="{}.5" y="{}.5" width="9" height="9" rx="2" class="{}"/>',
        ((at % 5 * 10, at // 5 * 10, _classes(on=int(mask or 0) >> at & 1)) for at in range(25)),
    )
    return format_html(
        '<svg class="pattern {}" viewBox="0 0 50 50" role="img" aria-label="{}">'
        '{}<circle cx="25" cy="25" r="1.8"/></svg>',
        size,
        label,
        squares,
    )


@register.inclusion_tag("hall/parts/face.html")
def face(
    squares: Sequence[Square],
    called: Collection[int] = (),
    daubed: int = 0,
    winning: int = 0,
    lacking: int = 0,
    colour: str = "",
    label: str = "",
) -> dict[str, Any]:
    """Draw a face from its 25 squares, row by row.

    A Dual Dab square holds two numbers, and the free one holds none or 0.
    """
    calls = set(called or ())

    def drawn(at: int, held: Square) -> dict[str, Any]:
        numbers = [n for n in (held if isinstance(held, Sequence) else [held]) if n]
        classes = _classes(
            free=not numbers,
            dual=len(numbers) > 1,
            daubed=not numbers or calls.intersection(numbers) or (daubed or 0) >> at & 1,
            winning=(winning or 0) >> at & 1,
            lacking=(lacking or 0) >> at & 1,
        )
        return {"classes": classes, "numbers": [(n, n in calls) for n in numbers]}

    return {
        "squares": [drawn(at, held) for at, held in enumerate(squares)],
        "colour": colour or "",
        "label": label,
    }
