"""This module sets the game guide on letter-size paper."""

import io
import threading
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any
from xml.sax.saxutils import escape

from reportlab import platypus
from reportlab.graphics.shapes import Drawing, Rect
from reportlab.lib.colors import HexColor, white
from reportlab.lib.enums import TA_LEFT, TA_RIGHT
from reportlab.lib.pagesizes import LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas

from core.pdf.fonts import load_fonts
from core.pdf.lettering import draw_line, is_plain, paragraph
from core.subprocesses.parent import in_subprocess
from games.perms.paper import COLOURS
from reports.guide.blocks import Block, Cell, Guide, GuideTable, Heading, Points, Text

PLAIN, BOLD = "Barlow-Medium", "Barlow-Bold"
NIGHT, ACCENT, GOLD = HexColor("#17143a"), HexColor("#3d31c4"), HexColor("#ffc933")
LINE, MUTED = HexColor("#ddd8cb"), "#57536e"
MARGIN, SQUARE = 48.0, 5.0
SHORT_TABLE_ROWS = 8
WIDTH = LETTER[0] - 2 * MARGIN - 12  # A frame pads each side by 6.

BODY = ParagraphStyle("body", fontName=PLAIN, fontSize=11.5, leading=15, textColor=NIGHT)
TEXT = ParagraphStyle("text", BODY, spaceBefore=4)
POINT = ParagraphStyle("point", TEXT, spaceBefore=2, leftIndent=13, bulletFontName=BOLD)
HEADING = ParagraphStyle("heading", BODY, fontName=BOLD, fontSize=13.5, spaceBefore=12)
CHAPTER = ParagraphStyle("chapter", HEADING, fontSize=20, leading=25, textColor=ACCENT)
CELL = ParagraphStyle("cell", BODY, fontSize=10.5, leading=12.5)
TITLE = ParagraphStyle("title", BODY, fontName=BOLD, fontSize=28, leading=32, textColor=white)

# Anyone may ask for the guide, so a crowd waits for one drawing and then shares it.
_drawing = threading.Lock()


def _picture(mask: int) -> Drawing:
    picture = Drawing(5 * SQUARE, 5 * SQUARE)
    for square in range(25):
        down, across = divmod(square, 5)
        ink = ACCENT if mask >> square & 1 else LINE
        side = SQUARE - 0.7
        picture.add(
            Rect(across * SQUARE, (4 - down) * SQUARE, side, side, fillColor=ink, strokeColor=None)
        )
    return picture


def _cell(cell: Cell, style: ParagraphStyle) -> list[platypus.Flowable]:
    plain = is_plain(cell.text, style.fontName)
    words = [] if plain else [paragraph(cell.text, style)]
    markup = escape(cell.text) if plain else ""
    if cell.colour in COLOURS:
        paper, ink = COLOURS[cell.colour]
        markup += f'&nbsp; <font size="9" backColor="{paper}" color="{ink}">'
        markup += f"&nbsp;{cell.colour.title()}&nbsp;</font>"
    words.append(platypus.Paragraph(markup, style))
    if cell.note:
        small = ParagraphStyle("note", style, fontSize=9, textColor=HexColor(MUTED))
        words.append(paragraph(cell.note, small))
    if not cell.mask:
        return words
    snug = [(f"{side}PADDING", (0, 0), (-1, -1), 0) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")]
    layout: list[Any] = [*snug, ("VALIGN", (0, 0), (-1, -1), "MIDDLE")]
    return [platypus.Table([[_picture(cell.mask), words]], [5 * SQUARE + 7, "*"], style=layout)]


def _table(table: GuideTable) -> platypus.Table:
    others = len(table.heads) - 1
    first = WIDTH * (max(0.27, 0.64 - 0.08 * others) if table.figures else 0.42)
    rest = ParagraphStyle("rest", CELL, alignment=TA_RIGHT if table.figures else TA_LEFT)
    styles = [ParagraphStyle("first", CELL, fontName=BOLD), *[rest] * others]
    heads = [
        paragraph(head, ParagraphStyle("head", style, fontName=BOLD, textColor=white))
        for head, style in zip(table.heads, styles, strict=True)
    ]
    rows = [list(map(_cell, cells, styles)) for cells in table.rows]
    layout: list[Any] = [
        ("BACKGROUND", (0, 0), (-1, 0), NIGHT),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ("LINEBELOW", (0, -1), (-1, -1), 0.5, LINE),
    ]
    for place, cells in enumerate(table.rows, start=1):
        # A row with no first cell carries on the one above.
        joined = ("NOSPLIT", (0, place - 1), (-1, place))
        layout.append(
            ("LINEABOVE", (0, place), (-1, place), 0.5, LINE) if cells[0].text else joined
        )
    if len(rows) <= SHORT_TABLE_ROWS:
        layout.append(("NOSPLIT", (0, 0), (-1, -1)))
    widths = [first, *[(WIDTH - first) / others] * others]
    return platypus.Table([heads, *rows], widths, style=layout, repeatRows=1, spaceBefore=6)


def _flow(block: Block, before_table: bool) -> Iterator[platypus.Flowable]:
    match block:
        case Heading(text):
            yield platypus.CondPageBreak(180 if before_table else 90)
            yield paragraph(text, HEADING)
        case Text(text):
            yield paragraph(text, TEXT)
        case Points(points):
            yield from (paragraph(point, POINT, bullet="•") for point in points)
        case GuideTable():
            yield _table(block)


def _banner(guide: Guide) -> platypus.Table:
    about = " · ".join(filter(None, ("Game guide", guide.dated, guide.address)))
    lines = [
        paragraph(guide.hall, TITLE),
        paragraph(about, ParagraphStyle("about", TEXT, textColor=GOLD)),
    ]
    room = [(f"{side}PADDING", (0, 0), (0, 0), 18) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")]
    layout: list[Any] = [("BACKGROUND", (0, 0), (0, 0), NIGHT), *room]
    return platypus.Table([[lines]], [WIDTH], style=layout)


def _foot(guide: Guide, canvas: Canvas, _document: object) -> None:
    canvas.setFillColor(NIGHT)
    canvas.setFont(BOLD, 10)
    canvas.drawString(MARGIN + 6, 28, guide.responsible_play)
    page = f"{guide.hall} · {canvas.getPageNumber()}"
    draw_line(canvas, LETTER[0] - MARGIN - 6, 28, page, PLAIN, 9, "end")


def draw(guide: Guide) -> bytes:
    load_fonts(PLAIN, BOLD)
    story: list[platypus.Flowable] = [_banner(guide)]
    for chapter in guide.chapters:
        story += [
            platypus.Spacer(0, 8),
            platypus.CondPageBreak(240),
            paragraph(chapter.title, CHAPTER),
        ]
        for block, following in pairwise([*chapter.blocks, Text("")]):
            story += _flow(block, before_table=isinstance(following, GuideTable))
    out, foot = io.BytesIO(), partial(_foot, guide)
    margins: dict[str, Any] = {
        f"{side}Margin": MARGIN for side in ("left", "right", "top", "bottom")
    }
    title = f"{guide.hall}: game guide"
    document = platypus.SimpleDocTemplate(out, pagesize=LETTER, title=title, **margins)
    document.build(story, onFirstPage=foot, onLaterPages=foot)
    return out.getvalue()


@lru_cache(maxsize=8)
def _drawn(guide: Guide) -> bytes:
    return in_subprocess(draw, guide)


def guide_pdf(guide: Guide) -> bytes:
    with _drawing:
        return _drawn(guide)
