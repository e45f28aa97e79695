"""A session's pack is its whole record, as a PDF to sign and as a workbook."""

from datetime import datetime

from accounting.expenses.selectors.vouchers import vouchers_of
from core import clock
from core.words import long_date
from floor.closing.selectors.closing import closing_summary
from floor.closing.shapes import ClosingSummary
from games.models import SessionProgram
from hall.details.models import Hall
from hall.details.selectors.hall import the_hall
from hall.details.selectors.past_names import HALL, past_hall_names, past_staff_names
from ledger.besides_bingo import WITHIN_OTHER
from reports.catalogue.expenses import vouchers_table
from reports.catalogue.us_cash import notes_taken_table
from reports.formats import get_document_format
from reports.formats.words import shown
from reports.framework import ReportRequest, Result, Stat, Table, serial, text
from reports.framework.running import ReportOutput
from reports.pack import (
    balls,
    break_opens,
    devices,
    incidents,
    linked_games,
    prizes,
    raffles,
    selling,
    ticket_pots,
    turbo,
)
from reports.records.tables import record_tables
from reports.selectors.attendance import players_at
from sessions.models import BingoSession
from sessions.selectors.charities import duty_of
from sessions.selectors.sessions import get_session


def _checklist(summary: ClosingSummary) -> Table:
    rows = [[c.title, "Yes" if c.done else "NO", c.detail] for c in summary.checklist]
    return Table(
        "closing-checklist",
        "Closing checklist",
        [text("check", "Check"), text("done", "Done"), text("detail", "Detail")],
        rows,
    )


def _charity(session: BingoSession) -> Table:
    duty = duty_of(session)
    rows = [[duty.name, duty.licence_number, ", ".join(duty.volunteers)]] if duty else []
    columns = [
        text("charity", "Charity"),
        text("licence", "Licence"),
        text("volunteers", "Volunteers"),
    ]
    return Table("charity", "Charity", columns, rows, empty="No charity was assigned.")


def _records(session: BingoSession, until: datetime) -> list[Table]:
    """Return the tables of expenses, U.S. cash, draws and checks that have any rows."""
    alone = BingoSession.objects.filter(id=session.id)
    tables = [vouchers_table(vouchers_of(session)), notes_taken_table(alone)]
    return [each for each in (*tables, *record_tables(alone, until)) if each.rows]


def _chain(summary: ClosingSummary) -> Table:
    head = summary.audit_head
    return Table(
        "the-audit-chains-head",
        "The audit chain's head",
        [serial("entry", "Entry"), text("hash", "Hash")],
        [[head.number, head.hash]],
        note=f"“bingohall audit --seal {head.hash[:16]}” shows that nothing before it changed.",
    )


def _notes(session: BingoSession, summary: ClosingSummary, hall: Hall) -> list[str]:
    notes = [f"The session was abandoned: {session.end_reason}"] if session.abandoned else []
    if program := SessionProgram.objects.filter(session=session).first():
        notes.append(f"Program: {program.name}{', as amended' if session.amendment_count else ''}.")
    if not (signed := summary.signatures):
        return [*notes, "This session is not closed, so these figures may change. Do not sign."]
    when = shown(signed.at, "moment", hall.zone)
    closed = f"Closed {when} by {signed.manager}, with the PIN of {signed.chairperson}."
    return [*notes, f"{closed} {signed.reason}"]


def pack_of(session: BingoSession, hall: Hall) -> Result:
    """Return the pack as things stood at the close, however much later it is made."""
    summary, until = closing_summary(session), session.closed_at or clock.now()
    signed, people = (
        summary.signatures,
        past_staff_names().all_at_entry(session.closing_entry_number),
    )
    return Result(
        [
            _charity(session),
            _checklist(summary),
            *selling.tables(session, summary, until, people),
            *prizes.tables(session, summary, until, people),
            *linked_games.tables(session, summary.audit_head.number),
            *balls.tables(session, summary, until, hall.zone, people),
            *incidents.tables(session, summary, until, people),
            *break_opens.tables(session, summary.audit_head.number, people),
            *raffles.tables(session, summary.audit_head.number, until, people),
            *ticket_pots.tables(session, summary.audit_head.number),
            *_records(session, until),
            *devices.tables(session, summary),
            *turbo.tables(session),
            _chain(summary),
        ],
        stats=[
            Stat("sales_cents", "Sales", summary.sales_cents),
            Stat("prizes_cents", "Prizes", summary.prizes_cents, note="With what went into pots"),
            Stat("other_cents", "Other", sum(each.amount_cents for each in summary.adjustments)),
            *(
                Stat(each.code, each.name, each.amount_cents, note=WITHIN_OTHER)
                for each in summary.besides_bingo
            ),
            Stat("net_cents", "Net", summary.net_cents),
            Stat("players", "Players", players_at(session), "count"),
        ],
        notes=_notes(session, summary, hall),
        signatures=[f"Manager: {signed.manager}", f"Chairperson: {signed.chairperson}", "Paymaster"]
        if signed
        else [],
    )


def pack_files(session_id: int, *extensions: str) -> list[bytes]:
    """Return the pack in each of these formats, from one reading. Call it in a subprocess."""
    session, hall = get_session(session_id), the_hall()
    result, on = pack_of(session, hall), session.business_date
    output = ReportOutput(
        name="session-pack",
        title="Session pack" if session.closed_at else "Session pack (draft)",
        request=ReportRequest(on, on, hall.zone),
        result=result,
        hall=past_hall_names().at_entry(HALL, session.closing_entry_number),
        practice=hall.practice,
        period=f"{session.name}, {on:%A}, {long_date(on)}",
        filters={},
        at=clock.now(),
        audit_entry=result.tables[-1].values("entry")[0],
    )
    return [get_document_format(each).write(output) for each in extensions]
