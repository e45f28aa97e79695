"""These tags draw barcodes and QR codes as inline SVG."""

import re

import segno
from django import template
from django.utils.html import format_html

register = template.Library()

BARCODE_QUIET_MODULES = 10
QR_QUIET_MODULES = 4


def _dark_runs(modules: str, left: int, top: int) -> str:
    """Return a path that fills each run of 1s in a row of modules."""
    return "".join(
        f"M{left + run.start()} {top}h{len(run[0])}v1h-{len(run[0])}z"
        for run in re.finditer("1+", modules)
    )


def _picture(kind: str, label: str, width: int, height: int, path: str) -> str:
    return format_html(
        '<svg class="{0}" role="img" aria-label="{1}" viewBox="0 0 {2} {3}"'
        ' preserveAspectRatio="none" shape-rendering="crispEdges">'
        '<rect width="{2}" height="{3}" fill="#fff"/><path d="{4}"/></svg>',
        kind,
        label,
        width,
        height,
        path,
    )


@register.simple_tag
def barcode(value: object) -> str:
    """Draw a Code 128 barcode."""
    from barcode import Code128  # It loads Pillow, which is large.

    modules = Code128(str(value)).build()[0]
    path = _dark_runs(modules, BARCODE_QUIET_MODULES, 0)
    width = len(modules) + 2 * BARCODE_QUIET_MODULES
    return _picture("barcode", f"Barcode {value}", width, 1, path)


@register.simple_tag
def qr(value: object, label: str = "QR code") -> str:
    matrix = segno.make_qr(str(value)).matrix
    path = "".join(
        _dark_runs("".join(map(str, row)), QR_QUIET_MODULES, top)
        for top, row in enumerate(matrix, QR_QUIET_MODULES)
    )
    side = len(matrix) + 2 * QR_QUIET_MODULES
    return _picture("qr", label, side, side, path)
