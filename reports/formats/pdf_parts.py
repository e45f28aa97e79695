"""These are the pieces of a report's PDF: type, tables, figures, charts and lines to sign on."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any
from zoneinfo import ZoneInfo

from reportlab.graphics.shapes import Drawing, PolyLine, Rect
from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_RIGHT
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable, LongTable

from core.pdf.lettering import draw_line, is_plain, paragraph, width_of
from core.words import shortened
from reports.formats.charts import Picture
from reports.formats.words import shown
from reports.framework.results import Stat, Table

PLAIN, BOLD = "Barlow-Regular", "Barlow-SemiBold"
INK, MUTED, LINE, SHADE = (HexColor(c) for c in ("#1b1838", "#57536e", "#ddd8cb", "#f3f0e8"))
SIZE, PAD, GAP = 8.5, 4, 6
LONGEST_CELL = 1_500  # A row must fit on one page.
STATS_ACROSS = 5
LONGEST_KEPT_WITH_ITS_TOTAL = 300  # Keeping rows together is worked out again at every page.


def _style(font: str, size: float, colour: Any = INK, **more: Any) -> ParagraphStyle:
    return ParagraphStyle(
        font, fontName=font, fontSize=size, leading=size * 1.25, textColor=colour, **more
    )


TITLE = _style(BOLD, 20)
LEAD = _style(PLAIN, 11, MUTED, spaceAfter=10)
HEADING = _style(BOLD, 12, spaceBefore=13, spaceAfter=4)
NOTE = _style(PLAIN, SIZE, MUTED, spaceAfter=4)
CELL = _style(PLAIN, SIZE)
TOTAL = _style(BOLD, SIZE)
FIGURE = _style(BOLD, 14)
COLUMN = {False: _style(BOLD, 8, MUTED), True: _style(BOLD, 8, MUTED, alignment=TA_RIGHT)}


class Grid:
    """This holds a table's cells as text, and the width that each column would like."""

    def __init__(self, table: Table, zone: ZoneInfo) -> None:
        self.table = table
        self.rows = [
            [
                shortened(shown(c, col.kind, zone), LONGEST_CELL)
                for c, col in zip(r, table.columns, strict=True)
            ]
            for r in (*table.rows, *filter(None, [table.total_row]))
        ]
        # Words that follow a figure need more room, since the two are set towards each other.
        pairs = enumerate(pairwise(table.columns), start=1)
        self.after_figures = {n for n, (left, own) in pairs if left.numeric and not own.numeric}
        self.wants = [
            2 * PAD
            + GAP * (index in self.after_figures)
            + max(
                width_of(each, BOLD, SIZE)
                for each in {"0", *column.label.split(), *(row[index] for row in self.rows)}
            )
            for index, column in enumerate(table.columns)
        ]

    def widths(self, widest_text: float) -> list[float]:
        pairs = zip(self.wants, self.table.columns, strict=True)
        return [min(want, widest_text) if c.kind == "text" else want for want, c in pairs]

    def _fitted(self, width: float) -> list[float]:
        """Fit the columns to `width`. The widest text wraps first, and spare room is shared."""
        cap = next((cap for cap in range(int(width), 40, -5) if sum(self.widths(cap)) <= width), 40)
        widths = self.widths(cap)
        if sum(widths) > width:
            return [each * width / sum(widths) for each in widths]
        return [each + (width - sum(widths)) / len(widths) for each in widths]

    def flowable(self, width: float, start: int = 0, stop: int | None = None) -> LongTable:
        """Set the table, or only these rows of it under its headings."""
        widths, columns = self._fitted(width), self.table.columns
        wraps = [want > got + 0.1 for want, got in zip(self.wants, widths, strict=True)]
        body = [
            [
                paragraph(text, CELL) if wrap or not is_plain(text, PLAIN) else text
                for text, wrap in zip(row, wraps, strict=True)
            ]
            for row in self.rows[start:stop]
        ]
        style: list[Any] = [
            ("FONT", (0, 0), (-1, -1), PLAIN, SIZE, SIZE * 1.25),
            ("TEXTCOLOR", (0, 0), (-1, -1), INK),
            ("VALIGN", (0, 0), (-1, 0), "BOTTOM"),
            ("VALIGN", (0, 1), (-1, -1), "TOP"),
            ("BACKGROUND", (0, 0), (-1, 0), SHADE),
            ("LINEBELOW", (0, 0), (-1, -1), 0.4, LINE),
            *((f"{side}PADDING", (0, 0), (-1, -1), PAD) for side in ("LEFT", "RIGHT")),
            *((f"{side}PADDING", (0, 0), (-1, -1), 2) for side in ("TOP", "BOTTOM")),
            *(("LEFTPADDING", (n, 0), (n, -1), PAD + GAP) for n in self.after_figures),
            *(("ALIGN", (n, 0), (n, -1), "RIGHT") for n, c in enumerate(columns) if c.numeric),
        ]
        if self.table.rows_and_foot[1] and stop is None:
            last = ((0, len(body)), (-1, len(body)))
            body[-1] = [
                text if is_plain(text, BOLD) else paragraph(text, TOTAL) for text in self.rows[-1]
            ]
            style += [("FONT", *last, BOLD, SIZE), ("LINEABOVE", *last, 1, INK)]
            if len(body) <= LONGEST_KEPT_WITH_ITS_TOTAL:
                style.append(("NOSPLIT", (0, len(body) - 1), last[1]))
        head = [paragraph(column.label, COLUMN[column.numeric]) for column in columns]
        return LongTable([head, *body], widths, repeatRows=1, style=style)


def stat_boxes(stats: Sequence[Stat], zone: ZoneInfo, width: float) -> LongTable:
    boxes: list[Any] = [
        [
            paragraph(s.label, NOTE),
            paragraph(shown(s.value, s.kind, zone) or "—", FIGURE),
            paragraph(s.note, NOTE),
        ]
        for s in stats
    ]
    across = len(boxes) if len(boxes) <= STATS_ACROSS else STATS_ACROSS - 1
    boxes += [""] * (-len(boxes) % across)
    rows = [boxes[start : start + across] for start in range(0, len(boxes), across)]
    style = [("GRID", (0, 0), (-1, -1), 0.6, LINE), ("VALIGN", (0, 0), (-1, -1), "TOP")]
    return LongTable(rows, [width / across] * across, style=style)


class ChartDrawing(Flowable):
    def __init__(self, picture: Picture, width: float, tallest: float) -> None:
        super().__init__()
        self.picture = picture
        self.scale = min(width / picture.width, tallest / picture.height)
        self.width, self.height = width, picture.height * self.scale

    def draw(self) -> None:
        picture, canvas, top = self.picture, self.canv, self.picture.height
        canvas.scale(self.scale, self.scale)
        drawn = Drawing(picture.width, top)

        def add_lines(lines: Sequence[Any]) -> None:
            for points, colour, thick, dashes in lines:
                flat = [each for x, y in points for each in (x, top - y)]
                pen: Any = {"strokeWidth": thick, "strokeDashArray": list(dashes) or None}
                drawn.add(PolyLine(flat, strokeColor=HexColor(colour), **pen))

        add_lines(picture.rules)
        for x, y, across, up, colour, _tip in picture.bars:
            fill = HexColor(colour)
            drawn.add(Rect(x, top - y - up, across, up, fillColor=fill, strokeColor=None))
        add_lines(picture.lines)
        drawn.drawOn(canvas, 0, 0)
        canvas.setFillColor(MUTED)
        for x, y, text, anchor in picture.labels:
            draw_line(canvas, x, top - y, text, PLAIN, 13, anchor)


class PageMark(Flowable):
    """This takes no room, and remembers which page it fell on."""

    page = 0

    def draw(self) -> None:
        self.page = self.canv.getPageNumber()


def signature_lines(signers: Sequence[str], width: float) -> LongTable:
    """Set two signers side by side, so that they seldom need another page."""
    rows: list[list[Any]] = []
    style: list[Any] = [
        ("FONT", (0, 0), (-1, -1), PLAIN, SIZE),
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
    ]
    for start in range(0, len(signers), 2):
        cells = [
            cell
            for signer in signers[start : start + 2]
            for cell in (paragraph(signer, CELL), "", "Date", "")
        ]
        rows += [[""] * 7, [*cells, "", "", ""][:7]]
        at = len(rows) - 1
        style += [("LINEABOVE", (n, at), (n, at), 0.7, INK) for n in range(0, len(cells), 2)]
    widths = [width * share for share in (0.33, 0.02, 0.125, 0.05, 0.33, 0.02, 0.125)]
    return LongTable(rows, widths, [30, None] * (len(rows) // 2), style=style)
