"""This module writes a pot's control sheet as a PDF or a workbook."""

from core import clock
from core.money import dollars
from core.words import long_date
from hall.details.selectors.hall import audit_head, the_hall
from reports.formats import get_document_format
from reports.framework import (
    WHEN,
    Cell,
    ReportRequest,
    Result,
    Table,
    by_key,
    count,
    day,
    money,
    stats_of,
    text,
)
from reports.framework.running import ReportOutput
from reports.selectors.names import hall_name
from verification.prizes.selectors.control_sheets import control_sheet
from verification.prizes.shapes.control_sheets import (
    ControlSheet,
    SheetLine,
    SheetMoney,
    SheetPeriod,
)

FIGURES = [
    money("opening_cents", "Opening"),
    money("entered_cents", "Entered"),
    money("added_cents", "Added"),
    money("guarantee_cents", "Guarantee"),
    money("paid_cents", "Paid"),
    money("to_seed_cents", "To seed"),
    money("closing_cents", "Closing"),
    money("seed_cents", "Seed"),
]
SHOWN_WHEN_ZERO = ("opening_cents", "added_cents", "closing_cents")


def _figures(of: SheetMoney) -> list[int]:
    changes = [of.entered_cents, of.added_cents, of.guarantee_cents, of.paid_cents]
    return [of.opening_cents, *changes, of.to_seed_cents, of.closing_cents, of.seed_cents]


def _remarks(line: SheetLine) -> str:
    capped = [f"Cap date: {long_date(line.capped_on)}."] if line.capped_on else []
    return " ".join([*capped, *line.notes, *(each.in_words() for each in line.winners)])


def _result(sheet: ControlSheet) -> Result:
    rows: list[list[Cell]] = [
        [line.business_date, line.title, line.count, *_figures(line), _remarks(line)]
        for line in sheet.lines
    ]
    columns = [
        *WHEN,
        count("count", "Count", summed=False),
    ]
    totals = by_key(FIGURES, _figures(sheet.totals))
    lines = Table(
        "control-sheet",
        "Control sheet",
        [*columns, *FIGURES, text("remarks", "Remarks")],
        rows,
        totals,
        empty="The pot did not move on these dates.",
    )
    rises = Table(
        "days-that-the-count-rose",
        "Days that the count rose",
        [day("business_date", "Business date"), count("count", "Count", summed=False)],
        [[each.day, each.count] for each in sheet.advances],
        optional=True,
    )
    verdict = "agrees" if sheet.agrees else "DOES NOT AGREE"
    booked = f"{dollars(sheet.ledger_cents)} in the pot and {dollars(sheet.ledger_seed_cents)}"
    return Result(
        [lines, rises],
        stats=[
            stat for stat in stats_of(FIGURES, totals) if stat.value or stat.key in SHOWN_WHEN_ZERO
        ],
        notes=[
            f"It {verdict} with the ledger, which has {booked} in its seed.",
            "Entered is what the pot held when the hall began these books.",
        ],
        signatures=["Manager", "Chairperson"],
    )


def control_sheet_file(code: str, period: SheetPeriod, extension: str) -> tuple[str, bytes]:
    """Return the file's name and content. This is slow, so call it in a subprocess."""
    sheet, hall = control_sheet(code, period), the_hall()
    request = ReportRequest(sheet.first, sheet.last, hall.zone)
    output = ReportOutput(
        name="control-sheet",
        title=f"{sheet.name}: control sheet",
        request=request,
        result=_result(sheet),
        hall=hall_name(request),
        practice=hall.practice,
        period=f"{long_date(sheet.first)} to {long_date(sheet.last)}",
        filters={},
        at=clock.now(),
        audit_entry=audit_head().number,
    )
    name = f"control-sheet_{sheet.pot}_{sheet.first}_{sheet.last}.{extension}"
    return name, get_document_format(extension).write(output)
