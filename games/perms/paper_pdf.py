"""This module draws bingo paper as a PDF, on letter-size sheets."""

import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from reportlab.lib.colors import HexColor, black
from reportlab.lib.pagesizes import LETTER
from reportlab.pdfgen.canvas import Canvas

from core.pdf.fonts import load_fonts
from core.pdf.lettering import draw_line, width_of
from games.perms.paper import COLOURS, PrintRun
from games.rules.faces import LETTERS, Squares

_FONT = "Helvetica-Bold"
_NAMES_FONT = "Barlow-Bold"  # Helvetica lacks most accented letters.
_MARGIN, _BANNER, _GAP = 22.0, 30.0, 7.0
_HEAD = 0.62  # The height of a face's B-I-N-G-O strip, in squares.


@dataclass(frozen=True)
class _Sheet:
    colour: str
    place: str
    numbers: Sequence[int]


def paper_pdf(run: PrintRun, faces: Mapping[int, Squares]) -> bytes:
    """Print `faces`, which holds exactly the faces that the run needs."""
    load_fonts(_NAMES_FONT)
    output = io.BytesIO()
    canvas = Canvas(output, pagesize=LETTER, pageCompression=1)
    canvas.setTitle(f"{run.perm}, serial {run.serial}")
    dual = len(next(iter(faces.values()))[0]) == 2
    width, height, corners = _frames(run)
    for colour in set(run.colours):
        canvas.beginForm(colour, -2, -2, width + 2, height + 2)
        _blank_face(canvas, colour, width, height, dual)
        canvas.endForm()
    for sheet in _sheets(run, sorted(faces)):
        _banner(canvas, run, sheet)
        for number, corner in zip(sheet.numbers, corners, strict=False):
            canvas.saveState()
            canvas.translate(*corner)
            canvas.doForm(sheet.colour)
            _numbers(canvas, faces[number], width, height, run.large_print)
            _centre(canvas, number, run.serial, width, height)
            canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def _sheets(run: PrintRun, numbers: list[int]) -> Iterator[_Sheet]:
    each = run.grid[0] * run.grid[1]
    for index in range(run.books * len(run.colours)):
        book, page = divmod(index, len(run.colours))
        on_page = numbers[index * run.on : (index + 1) * run.on]
        for sheet in range(run.sheets_a_page):
            place = [f"{run.on} ON"]
            if len(run.colours) > 1:
                place.append(f"Book {book + 1}, page {page + 1} of {len(run.colours)}")
            if run.sheets_a_page > 1:
                place.append(f"Sheet {sheet + 1} of {run.sheets_a_page}")
            on_sheet = on_page[sheet * each : (sheet + 1) * each]
            yield _Sheet(run.colours[page], " · ".join(place), on_sheet)


def _frames(run: PrintRun) -> tuple[float, float, list[tuple[float, float]]]:
    """Return a face's width and height, and the lower left corner of each face on the sheet."""
    across, down = run.grid
    top = LETTER[1] - _MARGIN - _BANNER
    width = (LETTER[0] - 2 * _MARGIN - (across - 1) * _GAP) / across
    height = min((top - _MARGIN) / down - _GAP, width * 1.25)
    width = min(width, height * 1.3)
    left = (LETTER[0] - across * (width + _GAP) + _GAP) / 2
    corners = [
        (left + column * (width + _GAP), top - (row + 1) * (height + _GAP))
        for row in range(down)
        for column in range(across)
    ]
    return width, height, corners


def _banner(canvas: Canvas, run: PrintRun, sheet: _Sheet) -> None:
    fill, ink = map(HexColor, COLOURS[sheet.colour])
    bottom, right = LETTER[1] - _MARGIN - _BANNER, LETTER[0] - _MARGIN
    canvas.setFillColor(fill)
    canvas.rect(_MARGIN, bottom, right - _MARGIN, _BANNER, fill=1)
    canvas.setFillColor(ink)
    canvas.setFont(_FONT, 20)
    canvas.drawString(_MARGIN + 8, bottom + 8, sheet.colour.upper())
    first = " · ".join(filter(None, [run.title, sheet.place]))
    for text, rise in ((first, 17), (f"Perm {run.perm} · Serial {run.serial}", 5)):
        size = _fitting(text, 10, 450, _NAMES_FONT)
        draw_line(canvas, right - 8, bottom + rise, text, _NAMES_FONT, size, "end")


def _blank_face(canvas: Canvas, colour: str, width: float, height: float, dual: bool) -> None:
    fill, ink = map(HexColor, COLOURS[colour])
    wide, high = _square_size(width, height)
    canvas.setFillColor(fill)
    canvas.rect(0, 5 * high, width, _HEAD * high, stroke=0, fill=1)
    canvas.setFillColor(ink)
    canvas.setFont(_FONT, high * 0.52)
    for column, letter in enumerate(LETTERS):
        canvas.drawCentredString((column + 0.5) * wide, 5.12 * high, letter)
    canvas.setLineWidth(0.8)
    canvas.grid([wide * n for n in range(6)], [high * n for n in range(6)])
    if dual:
        canvas.setLineWidth(0.3)
        cells = ((x, y) for x in range(5) for y in range(5) if (x, y) != (2, 2))
        canvas.lines([(x * wide, y * high, (x + 1) * wide, (y + 1) * high) for x, y in cells])
    canvas.setLineWidth(2.5)
    canvas.setStrokeColor(black if colour == "white" else fill)
    canvas.rect(0, 0, width, height)


def _numbers(canvas: Canvas, squares: Squares, width: float, height: float, large: bool) -> None:
    wide, high = _square_size(width, height)
    if len(squares[0]) == 2:
        size, spots = min(wide * 0.39, high * 0.5), [(0.27, 0.74), (0.73, 0.26)]
    else:
        size, spots = min(wide * 0.9, high) * (0.86 if large else 0.72), [(0.5, 0.5)]
    text = canvas.beginText()
    text.setFont(_FONT, size)
    text.setFillColor(black)
    for square, held in enumerate(squares):
        row, column = divmod(square, 5)
        for number, (x, y) in zip(held, spots, strict=False):
            half_width = 0.278 * size * len(str(number))  # Helvetica's digits are all one width.
            text.setTextOrigin((column + x) * wide - half_width, (4 - row + y) * high - 0.35 * size)
            text.textOut(str(number))
    canvas.drawText(text)


def _centre(canvas: Canvas, number: int, serial: str, width: float, height: float) -> None:
    """Draw the free square, from which the checker reads the face number and the serial."""
    wide, high = _square_size(width, height)
    for label, size, rise in (("FREE", 0.2, 0.74), (str(number), 0.32, 0.37), (serial, 0.17, 0.1)):
        canvas.setFont(_FONT, _fitting(label, size * high, wide * 0.9))
        canvas.drawCentredString(width / 2, (2 + rise) * high, label)


def _square_size(width: float, height: float) -> tuple[float, float]:
    return width / 5, height / (5 + _HEAD)


def _fitting(text: str, size: float, room: float, font: str = _FONT) -> float:
    return min(size, room / max(1e-9, width_of(text, font, 1)))
