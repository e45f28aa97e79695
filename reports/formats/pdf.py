"""This module sets a report on letter paper, turned on its side if a table needs the room."""

import io
from typing import Any

from reportlab.lib.pagesizes import LETTER, landscape
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    CondPageBreak,
    Frame,
    KeepTogether,
    PageTemplate,
    Spacer,
)

from core.pdf.fonts import load_fonts
from core.pdf.lettering import draw_line, paragraph
from core.words import date_and_time
from reports.formats import pdf_parts as parts
from reports.formats.charts import pictures
from reports.formats.pdf_parts import HEADING, LEAD, MUTED, NOTE, PLAIN, TITLE, Grid
from reports.formats.words import shortened
from reports.framework.running import ReportOutput

MARGIN = 40
WRAPPED_TEXT = 95
ROOM_TO_START_A_TABLE = 90
ROOM_FOR_COUNT = 14
PAGE_COUNT = "page_count"


class CountingCanvas(Canvas):
    """This canvas prints the number of pages on each one, so that a missing page shows.

    The number is not known until the end, so every page draws a form that is filled in last.
    """

    def save(self) -> None:
        self.beginForm(PAGE_COUNT)
        self.setFont(PLAIN, 8)
        self.setFillColor(MUTED)
        left = self._pagesize[0] - MARGIN - ROOM_FOR_COUNT + 2
        self.drawString(left, 26, str(self.getPageNumber() - 1))
        self.endForm()
        super().save()


def _story(output: ReportOutput, grids: list[Grid], width: float, height: float) -> list[Any]:
    result = output.result
    story: list[Any] = [paragraph(output.title, TITLE), paragraph(output.scope, LEAD)]
    if result.stats:
        story.append(parts.stat_boxes(result.stats, output.request.zone, width))
    for picture in pictures(result.charts):
        chart = parts.ChartDrawing(picture, width, height * 0.65)
        story.append(KeepTogether([paragraph(picture.title, HEADING), chart]))
    for grid in grids:
        table = grid.table
        story += [CondPageBreak(ROOM_TO_START_A_TABLE), paragraph(table.title, HEADING)]
        story += [paragraph(table.note, NOTE)] if table.note and table.rows else []
        story.append(grid.flowable(width) if table.rows else paragraph(table.empty, NOTE))
    ending = [Spacer(0, 12), *(paragraph(note, NOTE) for note in result.notes)]
    if result.signatures:
        ending += [
            paragraph("Signatures", HEADING),
            parts.signature_lines(result.signatures, width),
        ]
    return [*story, KeepTogether(ending)] if len(ending) > 1 else story


def pdf_file(output: ReportOutput) -> bytes:
    load_fonts(parts.PLAIN, parts.BOLD)
    grids = [Grid(table, output.request.zone) for table in output.result.tables_shown]
    wide = any(sum(grid.widths(WRAPPED_TEXT)) > LETTER[0] - 2 * MARGIN for grid in grids)
    across, up = landscape(LETTER) if wide else LETTER
    width, height = across - 2 * MARGIN, up - 2 * MARGIN - 14
    local = output.at.astimezone(output.request.zone)
    made_line = f"Made {date_and_time(local)}, at audit entry {output.audit_entry}"
    foot = " · ".join(filter(None, [output.title, shortened(output.scope, 60), made_line]))

    def margins(canvas: Any, document: Any) -> None:
        canvas.setFont(PLAIN, 8)
        canvas.setFillColor(MUTED)
        draw_line(canvas, MARGIN, up - 32, output.hall, PLAIN, 8)
        if output.practice:
            canvas.drawRightString(across - MARGIN, up - 32, "PRACTICE: no real money")
        draw_line(canvas, MARGIN, 26, foot, PLAIN, 8)
        canvas.drawRightString(across - MARGIN - ROOM_FOR_COUNT, 26, f"Page {document.page} of")
        canvas.doForm(PAGE_COUNT)

    out = io.BytesIO()
    frame = Frame(MARGIN, MARGIN + 4, width, height, 0, 0, 0, 0)
    BaseDocTemplate(
        out,
        pagesize=(across, up),
        pageTemplates=[PageTemplate(frames=[frame], onPage=margins, pagesize=(across, up))],
        title=f"{output.title}, {output.scope}",
        author=output.hall,
        lang="en-CA",
    ).build(_story(output, grids, width, height), canvasmaker=CountingCanvas)
    return out.getvalue()
