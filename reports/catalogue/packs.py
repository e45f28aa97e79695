"""This report lists the sessions, with a link to each one's pack."""

from hall.details.selectors.past_names import past_staff_names
from reports.framework import (
    WHEN,
    Cell,
    Link,
    ReportRequest,
    Result,
    Table,
    moment,
    report,
    serial,
    text,
)
from reports.selectors.books import sessions_held
from reports.selectors.links import session_link
from reports.selectors.names import SESSION_TYPE

FIELDS = ("closed_at", "closed_by", "sign_off__chairperson", "closing_entry_number")


@report(
    "session-packs",
    "Session packs",
    "Each session's whole record, as a PDF to sign and file, and as a workbook.",
    group="Controls",
    place=0,
    icon="document",
    filters=[SESSION_TYPE],
)
def session_packs(request: ReportRequest) -> Result:
    sessions = sessions_held(request).order_by("-starts_at")
    people = past_staff_names()
    rows: list[list[Cell]] = [
        [
            on,
            session_link(key, name),
            closed_at,
            *(people.at_entry(each, entry) or None for each in signers),
            entry,
            Link("Pack (PDF)" if closed_at else "Draft (PDF)", f"/api/v1/sessions/{key}/pack.pdf"),
            Link("Workbook", f"/api/v1/sessions/{key}/pack.xlsx"),
        ]
        for key, on, name, closed_at, *signers, entry in sessions.values_list(
            "id", "business_date", "name", *FIELDS
        )
    ]
    columns = [
        *WHEN,
        moment("closed_at", "Closed"),
        text("manager", "Manager"),
        text("chairperson", "Chairperson"),
        serial("audit_entry", "Audit entry"),
        text("pack", "Pack"),
        text("workbook", "Workbook"),
    ]
    return Result(
        [
            Table(
                "sessions", "Sessions", columns, rows, empty="No session was opened in these dates."
            )
        ],
        notes=["A pack is saved as its session closes, and is the same whenever it is opened."],
    )
