"""This module sets text on a PDF in any script. Whatever a person typed is drawn through it.

ReportLab drops the letters that a typeface lacks, and its shaping cannot change typeface within a
word or give back the text that was typed.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from xml.sax.saxutils import escape

import uharfbuzz
from reportlab.lib.enums import TA_RIGHT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas
from reportlab.platypus import Flowable, Paragraph

from core.pdf.fonts import Typeface, typeface, wider_typeface

Point = tuple[float, float]
_SHARE_BEFORE_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}
_INVISIBLE, _FILLED = 3, 0


def _is_mark(letter: str) -> bool:
    return unicodedata.category(letter).startswith("M")


def _right_to_left(letter: str) -> bool:
    return unicodedata.bidirectional(letter) in ("R", "AL")


def is_plain(text: str, font: str) -> bool:
    """Say whether the font can set the text by itself, one letter after another."""
    if text.isascii():
        return True
    letters = typeface(font).letters
    return all(each == "\n" or (each in letters and not _is_mark(each)) for each in text)


@dataclass(frozen=True)
class _Run:
    """A run is letters of one script in one typeface. Lengths are for type of size 1."""

    text: str
    face: Typeface
    width: float
    # Each glyph and its place, where letters join, stack or change order.
    glyphs: tuple[tuple[int, float, float], ...] = ()


def _run(text: str, face: Typeface) -> _Run:
    if not any(_is_mark(each) or _right_to_left(each) for each in text):
        return _Run(text, face, stringWidth(text, face.name, 1))
    buffer = uharfbuzz.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    uharfbuzz.shape(face.shaper, buffer)
    glyphs, along, em = [], 0, face.shaper.face.upem
    for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        glyphs.append((glyph.codepoint, (along + place.x_offset) / em, place.y_offset / em))
        along += place.x_advance
    return _Run(text, face, along / em, tuple(glyphs))


@lru_cache(maxsize=4_096)
def _runs(text: str, font: str) -> tuple[_Run, ...]:
    """Split the text wherever its script or typeface changes."""
    pieces: list[tuple[str, Typeface, list[str]]] = []
    for letter in unicodedata.normalize("NFC", text):
        face = wider_typeface(letter, like=font)
        # A letter's name starts with its script. Marks, spaces and stops follow what is before.
        script = unicodedata.name(letter, "").partition(" ")[0] if letter.isalnum() else ""
        if pieces and letter in pieces[-1][1].letters and script in ("", pieces[-1][0]):
            pieces[-1][2].append(letter)
        else:
            pieces.append((script, face, [letter]))
    runs = []
    for _, face, letters in pieces:
        whole = "".join(letters)
        # What follows a name in Arabic or Hebrew belongs on its right.
        stops = "".join(each for each in whole if not (each.isalnum() or _is_mark(each)))
        name = whole.rstrip(stops) if _right_to_left(whole[0]) else whole
        runs += [_run(part, face) for part in (name, whole[len(name) :]) if part]
    return tuple(runs)


def width_of(text: str, font: str, size: float) -> float:
    if is_plain(text, font):
        return float(stringWidth(text, font, size))
    return size * sum(run.width for run in _runs(text, font))


class _Outline:
    """HarfBuzz traces a glyph with this pen, which turns its curves into PDF's cubic ones."""

    def __init__(self, canvas: Canvas) -> None:
        self.path = canvas.beginPath()
        self.at = (0.0, 0.0)
        self.traced = False

    def moveTo(self, point: Point) -> None:
        self.path.moveTo(*point)
        self.at, self.traced = point, True

    def lineTo(self, point: Point) -> None:
        self.path.lineTo(*point)
        self.at = point

    def qCurveTo(self, control: Point, end: Point) -> None:
        (x, y), (pull_x, pull_y) = self.at, (2 * control[0], 2 * control[1])
        leaving = (x + pull_x) / 3, (y + pull_y) / 3
        arriving = (end[0] + pull_x) / 3, (end[1] + pull_y) / 3
        self.curveTo(leaving, arriving, end)

    def curveTo(self, leaving: Point, arriving: Point, end: Point) -> None:
        self.path.curveTo(*leaving, *arriving, *end)
        self.at = end

    def closePath(self) -> None:
        self.path.close()


def _draw_run(canvas: Canvas, run: _Run, x: float, y: float, size: float) -> None:
    scale = size / run.face.shaper.face.upem
    for glyph, across, up in run.glyphs:
        outline = _Outline(canvas)
        run.face.shaper.draw_glyph_with_pen(glyph, outline)
        if outline.traced:
            canvas.saveState()
            canvas.transform(scale, 0, 0, scale, x + across * size, y + up * size)
            canvas.drawPath(outline.path, stroke=0, fill=1, fillMode=FILL_NON_ZERO)
            canvas.restoreState()
    # Under drawn glyphs the text lies unseen, so that it can still be searched for and copied.
    canvas.saveState()
    text = canvas.beginText(x, y)
    text.setFont(run.face.name, size)
    text.setTextRenderMode(_INVISIBLE if run.glyphs else _FILLED)
    if run.glyphs and (unshaped := stringWidth(run.text, run.face.name, 1)):
        text.setHorizScale(100 * run.width / unshaped)
    text.textOut(run.text)
    canvas.drawText(text)
    canvas.restoreState()


def draw_line(
    canvas: Canvas, x: float, y: float, text: str, font: str, size: float, anchor: str = "start"
) -> None:
    """Draw one line in the canvas's fill colour, with its start, middle or end at `x`."""
    x -= width_of(text, font, size) * _SHARE_BEFORE_ANCHOR[anchor]
    if is_plain(text, font):
        canvas.setFont(font, size)
        canvas.drawString(x, y, text)
        return
    for run in _runs(text, font):
        _draw_run(canvas, run, x, y, size)
        x += run.width * size


def _wrapped(text: str, font: str, size: float, room: float) -> Iterator[str]:
    """Break at spaces, and between letters in a word that is longer than a line."""

    def fits(line: str) -> bool:
        return size * sum(run.width for run in _runs(line.rstrip(), font)) <= room + 0.01

    for typed in text.split("\n"):
        line = ""
        for word in re.findall(r"\S+ ?", " ".join(typed.split())):
            for piece in [word] if fits(word) else word:
                if line and not _is_mark(piece[0]) and not fits(line + piece):
                    yield line.rstrip()
                    line = ""
                line += piece
        yield line.rstrip()


class _Lettering(Flowable):
    """This draws a paragraph that its style's own font cannot set."""

    def __init__(self, text: str, style: ParagraphStyle, bullet: str = "") -> None:
        super().__init__()
        self.text, self.style, self.bullet = text, style, bullet
        self.lines: list[str] = []

    def wrap(self, width: float, _height: float) -> Point:
        style = self.style
        room = width - style.leftIndent
        self.lines = list(_wrapped(self.text, style.fontName, style.fontSize, room))
        self.width, self.height = width, len(self.lines) * style.leading
        return self.width, self.height

    def split(self, width: float, height: float) -> list[Any]:
        self.wrap(width, height)
        fitting = int(height // self.style.leading)
        if not 0 < fitting < len(self.lines):
            return [self] if fitting > 0 else []
        return [
            _Lettering("\n".join(self.lines[:fitting]), self.style, self.bullet),
            _Lettering("\n".join(self.lines[fitting:]), self.style),
        ]

    def draw(self) -> None:
        style, canvas = self.style, self.canv
        canvas.setFillColor(style.textColor)
        y = self.height - style.fontSize
        draw_line(canvas, 0, y, self.bullet, style.fontName, style.fontSize)
        for line in self.lines:
            runs = _runs(line, style.fontName)
            slack = self.width - style.fontSize * sum(run.width for run in runs)
            x = slack if style.alignment == TA_RIGHT else style.leftIndent
            for run in runs:
                _draw_run(canvas, run, x, y, style.fontSize)
                x += run.width * style.fontSize
            y -= style.leading


def paragraph(text: str, style: ParagraphStyle, bullet: str = "") -> Flowable:
    """Return text that wraps. It is never read as markup."""
    if is_plain(text, style.fontName):
        return Paragraph(escape(text).replace("\n", "<br/>"), style, bulletText=bullet or None)
    return _Lettering(text, style, bullet)
