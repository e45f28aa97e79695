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
    PageBreak,
    PageTemplate,
    Spacer,
)

from core.pdf.fonts import load_fonts
from core.pdf.lettering import draw_line, paragraph
from core.words import date_and_time, shortened
from reports.formats import pdf_parts as parts
from reports.formats.charts import pictures
from reports.formats.pdf_parts import HEADING, LEAD, MUTED, NOTE, PLAIN, TITLE, Grid
from reports.framework.results import Result
from reports.framework.running import ReportOutput

MARGIN = 40
WRAPPED_TEXT = 95
ROOM_TO_START_A_TABLE = 90
ROOM_FOR_COUNT = 14
ROWS_WITH_THE_SIGNATURES = 3
PAGE_COUNT = "page_count"


class CountingCanvas(Canvas):
    """This canvas prints the number of pages on each one, so that a missing page shows.

    The number is not known until the end, so every page draws a form that is filled in last.
    """

    def save(self) -> None:
        self.beginForm(PAGE_COUNT)
        self.setFont(PLAIN, 8)
        self.setFillColor(MUTED)
        self.drawString(0, 26, str(self.getPageNumber() - 1))
        self.endForm()
        super().save()


def _opening(output: ReportOutput, width: float, height: float) -> list[Any]:
    result = output.result
    story: list[Any] = [paragraph(output.title, TITLE), paragraph(output.scope, LEAD)]
    if result.stats:
        story.append(parts.stat_boxes(result.stats, output.request.zone, width))
    for picture in pictures(result.charts):
        chart = parts.ChartDrawing(picture, width, height * 0.65)
        story.append(KeepTogether([paragraph(picture.title, HEADING), chart]))
    return story


def _table(grid: Grid, width: float, *, ends_overleaf: bool) -> list[Any]:
    """With `ends_overleaf`, its last rows start a new page, or all of it if it is short."""
    table, cut = grid.table, len(grid.rows) - ROWS_WITH_THE_SIGNATURES
    head = [CondPageBreak(ROOM_TO_START_A_TABLE), paragraph(table.title, HEADING)]
    if not table.rows:
        return [*head, paragraph(table.empty, NOTE)]
    head += [paragraph(table.note, NOTE)] if table.note else []
    if not ends_overleaf:
        return [*head, grid.flowable(width)]
    if cut < ROWS_WITH_THE_SIGNATURES:
        return [PageBreak(), *head, grid.flowable(width)]
    return [*head, grid.flowable(width, stop=cut), PageBreak(), grid.flowable(width, start=cut)]


def _ending(result: Result, width: float) -> list[Any]:
    ending = [Spacer(0, 12), *(paragraph(note, NOTE) for note in result.notes)]
    if result.signatures:
        ending += [
            paragraph("Signatures", HEADING),
            parts.signature_lines(result.signatures, width),
        ]
    return [KeepTogether(ending)] if len(ending) > 1 else []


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
        canvas.saveState()
        canvas.translate(across - MARGIN - ROOM_FOR_COUNT + 2, 0)
        canvas.doForm(PAGE_COUNT)
        canvas.restoreState()

    last_figures = next((grid for grid in reversed(grids) if grid.rows), None)
    figures_end = parts.PageMark()

    def build(*, carry_over: bool) -> tuple[bytes, int]:
        story = _opening(output, width, height)
        for grid in grids:
            story += _table(grid, width, ends_overleaf=carry_over and grid is last_figures)
            story += [figures_end] if grid is last_figures else []
        out = io.BytesIO()
        frame = Frame(MARGIN, MARGIN + 4, width, height, 0, 0, 0, 0)
        document = BaseDocTemplate(
            out,
            pagesize=(across, up),
            pageTemplates=[PageTemplate(frames=[frame], onPage=margins, pagesize=(across, up))],
            title=f"{output.title}, {output.scope}",
            author=output.hall,
            lang="en-CA",
        )
        document.build(story + _ending(output.result, width), canvasmaker=CountingCanvas)
        return out.getvalue(), document.page

    made, pages = build(carry_over=False)
    # A signed page with no figures on it could be put behind any others.
    if output.result.signatures and 0 < figures_end.page < pages:
        made, _ = build(carry_over=True)
    return made
